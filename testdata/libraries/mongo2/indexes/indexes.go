// Package indexes gets its collections from a helper and from fields, and has a unique index on two of the three.
package indexes

import (
	"context"
	"errors"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

type Store struct {
	db            *mongo.Database
	members, fans *mongo.Collection
}

func (s *Store) collection(name string) *mongo.Collection { return s.db.Collection(name) }

func New(ctx context.Context, db *mongo.Database) *Store {
	s := &Store{db: db, members: db.Collection("members"), fans: db.Collection("fans")}
	s.members.Indexes().CreateOne(ctx, mongo.IndexModel{Keys: bson.M{"email": 1}, Options: options.Index().SetUnique(true)})
	s.collection("guests").Indexes().CreateOne(ctx, mongo.IndexModel{Keys: bson.M{"email": 1}, Options: options.Index().SetUnique(true)})
	return s
}

func add(ctx context.Context, to *mongo.Collection, email string) error {
	if n, err := to.CountDocuments(ctx, bson.M{"email": email}); err != nil || n > 0 {
		return errors.Join(err, errors.New("taken"))
	}
	_, err := to.InsertOne(ctx, bson.M{"email": email})
	return err
}

func (s *Store) AddMember(ctx context.Context, email string) error { return add(ctx, s.members, email) }

func (s *Store) AddGuest(ctx context.Context, email string) error {
	return add(ctx, s.collection("guests"), email)
}

func (s *Store) AddFan(ctx context.Context, email string) error {
	if n, err := s.fans.CountDocuments(ctx, bson.M{"email": email}); err != nil || n > 0 {
		return errors.Join(err, errors.New("taken"))
	}
	_, err := s.fans.InsertOne(ctx, bson.M{"email": email}) // want `checkact: .*nothing in fans.*duplicate`
	return err
}
