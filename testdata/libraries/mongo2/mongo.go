package mongo2

import (
	"context"
	"errors"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

var errRefused = errors.New("refused")

type Item struct {
	ID    bson.ObjectID `bson:"_id,omitempty"`
	SKU   string        `bson:"sku"`
	Name  string        `bson:"name"`
	Stock int           `bson:"stock"`
}

func Migrate(ctx context.Context, db *mongo.Database) error {
	_, err := db.Collection("goods").Indexes().CreateOne(ctx, mongo.IndexModel{
		Keys: bson.D{{Key: "sku", Value: 1}}, Options: options.Index().SetUnique(true),
	})
	return err
}

func AddByName(ctx context.Context, db *mongo.Database, item Item) error {
	goods := db.Collection("goods")
	if err := goods.FindOne(ctx, bson.D{{Key: "name", Value: item.Name}}).Err(); !errors.Is(err, mongo.ErrNoDocuments) {
		return errRefused
	}
	_, err := goods.InsertOne(ctx, item) // want `checkact: .*nothing in goods.*duplicate`
	return err
}

func AddBySKU(ctx context.Context, db *mongo.Database, item Item) error {
	goods := db.Collection("goods")
	if n, err := goods.CountDocuments(ctx, bson.M{"sku": item.SKU}); err != nil || n > 0 {
		return errRefused
	}
	_, err := goods.InsertOne(ctx, item)
	return err
}

func Sell(ctx context.Context, db *mongo.Database, id bson.ObjectID) error {
	var item Item
	if err := db.Collection("goods").FindOne(ctx, bson.M{"_id": id}).Decode(&item); err != nil || item.Stock <= 0 {
		return errRefused
	}
	_, err := db.Collection("goods").UpdateOne(ctx, bson.M{"_id": id}, bson.D{{"$inc", bson.D{{"stock", -1}}}}) // want `checkact: .*goods.stock.*limit exceeded`
	return err
}

func SellIfStocked(ctx context.Context, db *mongo.Database, id bson.ObjectID) error {
	var item Item
	if err := db.Collection("goods").FindOne(ctx, bson.M{"_id": id}).Decode(&item); err != nil || item.Stock <= 0 {
		return errRefused
	}
	result, err := db.Collection("goods").UpdateOne(ctx, bson.M{"_id": id, "stock": bson.M{"$gt": 0}}, bson.M{"$inc": bson.M{"stock": -1}})
	if err != nil || result.MatchedCount == 0 {
		return errRefused
	}
	return nil
}

func Reserve(ctx context.Context, db *mongo.Database, shelf string) error {
	holds := db.Collection("holds")
	cursor, err := holds.Aggregate(ctx, mongo.Pipeline{
		{{Key: "$match", Value: bson.M{"shelf": shelf}}},
		{{Key: "$group", Value: bson.M{"_id": nil, "total": bson.M{"$sum": 1}}}},
	})
	if err != nil {
		return err
	}
	var held struct{ Total int }
	if cursor.Next(ctx) {
		if err := cursor.Decode(&held); err != nil {
			return err
		}
	}
	if held.Total >= 10 {
		return errRefused
	}
	_, err = holds.InsertOne(ctx, bson.M{"shelf": shelf}) // want `checkact: .*holds.*limit exceeded`
	return err
}
