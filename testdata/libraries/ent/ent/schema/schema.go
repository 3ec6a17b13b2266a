// Package schema is the input of the generated package above it:
//
//	ent generate --feature sql/lock,sql/upsert ./ent/schema
//
// The generated packages that no fixture imports are left out.
package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/dialect/entsql"
	"entgo.io/ent/schema"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

type Member struct{ ent.Schema }

func (Member) Annotations() []schema.Annotation {
	return []schema.Annotation{entsql.Annotation{Table: "club_members"}}
}

func (Member) Fields() []ent.Field {
	return []ent.Field{
		field.String("email").StorageKey("mail_address").Unique().Immutable(),
		field.String("nick").Optional(),
		field.Int("credit"),
	}
}

func (Member) Edges() []ent.Edge {
	return []ent.Edge{edge.To("guests", Member.Type).From("host").Unique()}
}

func (Member) Indexes() []ent.Index {
	return []ent.Index{index.Fields("nick").Edges("host").Unique()}
}
