// Package idioms has the operators of filters and updates, and what ModifiedCount tells.
package idioms

import (
	"context"
	"errors"

	"go.mongodb.org/mongo-driver/bson"
	"go.mongodb.org/mongo-driver/mongo"
	"go.mongodb.org/mongo-driver/mongo/options"
)

var errRefused = errors.New("refused")

type Account struct {
	ID      string   `bson:"_id"`
	Balance int64    `bson:"balance"`
	Version int      `bson:"version"`
	Members []string `bson:"members"`
	Status  string   `bson:"status"`
}

type Store struct {
	c                     *mongo.Client
	users, accounts, tags *mongo.Collection
}

func New(ctx context.Context, c *mongo.Client) *Store {
	d := c.Database("x")
	s := &Store{c, d.Collection("users"), d.Collection("accounts"), d.Collection("tags")}
	s.users.Indexes().CreateMany(ctx, []mongo.IndexModel{{Keys: bson.D{{Key: "email", Value: 1}}, Options: options.Index().SetUnique(true)}, {Keys: bson.D{{"nick", 1}}}})
	return s
}

func (s *Store) RacyAnd(ctx context.Context, n, e string) error {
	if k, err := s.users.CountDocuments(ctx, bson.M{"$and": bson.A{bson.M{"nick": n}}}); err != nil || k > 0 {
		return errRefused
	}
	_, err := s.users.InsertOne(ctx, bson.M{"email": e, "nick": n}) // want `checkact: .*duplicate`
	return err
}

func (s *Store) SafeOr(ctx context.Context, n, e string) error {
	if k, err := s.users.CountDocuments(ctx, bson.M{"$or": []bson.M{{"email": e}, {"_id": n}}}); err != nil || k > 0 {
		return errRefused
	}
	_, err := s.users.InsertOne(ctx, bson.M{"email": e, "_id": n})
	return err
}

func (s *Store) get(ctx context.Context, id string) (a Account, err error) {
	err = s.accounts.FindOne(ctx, bson.M{"_id": id}).Decode(&a)
	return
}

func (s *Store) RacyUpsertLost(ctx context.Context, id string, n int64) error {
	a, _ := s.get(ctx, id)
	_, err := s.accounts.UpdateOne(ctx, bson.M{"_id": id}, bson.M{"$set": bson.M{"balance": a.Balance + n}}, options.Update().SetUpsert(true)) // want `checkact: .*lost update`
	return err
}

func (s *Store) SafeSetOnInsert(ctx context.Context, id string, n int64) error {
	a, _ := s.get(ctx, id)
	_, err := s.accounts.UpdateOne(ctx, bson.M{"_id": id}, bson.M{"$setOnInsert": bson.M{"balance": a.Balance + n}}, options.Update().SetUpsert(true))
	return err
}

func (s *Store) RacyPush(ctx context.Context, id, who string) error {
	a, err := s.get(ctx, id)
	if err != nil || len(a.Members) >= 5 {
		return errRefused
	}
	_, err = s.accounts.UpdateByID(ctx, id, bson.M{"$push": bson.M{"members": who}}) // want `checkact: .*limit exceeded`
	return err
}

func (s *Store) SafeClaim(ctx context.Context, id string) error {
	a, err := s.get(ctx, id)
	if err != nil || a.Status == "paid" {
		return errRefused
	}
	r, err := s.accounts.UpdateOne(ctx, bson.M{"_id": id, "status": bson.M{"$nin": bson.A{"paid"}}}, bson.M{"$set": bson.M{"status": "paid"}})
	if err != nil || r.ModifiedCount == 0 {
		return errRefused
	}
	_, err = s.tags.InsertOne(ctx, bson.M{"paid": id})
	return err
}

func (s *Store) SafeModified(ctx context.Context, id string) error {
	a, err := s.get(ctx, id)
	if err != nil || a.Status == "paid" {
		return errRefused
	}
	r, err := s.accounts.UpdateOne(ctx, bson.M{"_id": id}, bson.M{"$set": bson.M{"status": "paid"}})
	if err != nil || r.ModifiedCount == 0 {
		return errRefused
	}
	_, err = s.tags.InsertOne(ctx, bson.M{"paid": id})
	return err
}

func (s *Store) RacyClaim(ctx context.Context, id string) error {
	a, err := s.get(ctx, id)
	if err != nil || a.Status == "paid" {
		return errRefused
	}
	if _, err := s.accounts.UpdateOne(ctx, bson.M{"_id": id}, bson.M{"$set": bson.M{"status": "paid"}}); err != nil { // want `checkact: .*used twice`
		return errRefused
	}
	_, err = s.tags.InsertOne(ctx, bson.M{"paid": id})
	return err
}
