package mongo1

import (
	"context"

	"go.mongodb.org/mongo-driver/bson"
	"go.mongodb.org/mongo-driver/bson/primitive"
	"go.mongodb.org/mongo-driver/mongo"
)

type Post struct {
	ID    primitive.ObjectID `bson:"_id,omitempty"`
	Title string             `bson:"title"`
	Likes int                `bson:"like_count"`
}

type Posts struct {
	client *mongo.Client
	posts  *mongo.Collection
}

func New(client *mongo.Client) *Posts {
	return &Posts{client, client.Database("blog").Collection("posts")}
}

func (p *Posts) Like(ctx context.Context, id primitive.ObjectID) error {
	_, err := p.posts.UpdateByID(ctx, id, bson.M{"$inc": bson.M{"like_count": 1}})
	return err
}

func (p *Posts) Retitle(ctx context.Context, id primitive.ObjectID, title string) error {
	var post Post
	if err := p.posts.FindOne(ctx, bson.M{"_id": id}).Decode(&post); err != nil {
		return err
	}
	post.Title = title
	_, err := p.posts.ReplaceOne(ctx, bson.M{"_id": id}, post) // want `fullupdate: .*posts.like_count.*lost update`
	return err
}

func (p *Posts) RetitleBySet(ctx context.Context, id primitive.ObjectID, title string) error {
	var post Post
	if err := p.posts.FindOne(ctx, bson.M{"_id": id}).Decode(&post); err != nil {
		return err
	}
	post.Title = title
	_, err := p.posts.UpdateOne(ctx, bson.M{"_id": id}, bson.M{"$set": post}) // want `fullupdate: .*posts.like_count.*lost update`
	return err
}

func (p *Posts) RetitleInTx(ctx context.Context, id primitive.ObjectID, title string) error {
	session, err := p.client.StartSession()
	if err != nil {
		return err
	}
	defer session.EndSession(ctx)
	_, err = session.WithTransaction(ctx, func(ctx mongo.SessionContext) (any, error) {
		var post Post
		if err := p.posts.FindOne(ctx, bson.M{"_id": id}).Decode(&post); err != nil {
			return nil, err
		}
		post.Title = title
		return p.posts.ReplaceOne(ctx, bson.M{"_id": id}, post)
	})
	return err
}

func (p *Posts) RetitleInSession(ctx context.Context, id primitive.ObjectID, title string) error {
	return p.client.UseSession(ctx, func(ctx mongo.SessionContext) error {
		if err := ctx.StartTransaction(); err != nil {
			return err
		}
		var post Post
		if err := p.posts.FindOne(ctx, bson.M{"_id": id}).Decode(&post); err != nil {
			return err
		}
		post.Title = title
		if _, err := p.posts.ReplaceOne(ctx, bson.M{"_id": id}, post); err != nil {
			return err
		}
		return ctx.CommitTransaction(ctx)
	})
}
