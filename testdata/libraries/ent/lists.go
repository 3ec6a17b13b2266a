package club

import (
	"context"

	"racevet.test/fixtures/libraries/ent/ent"
	"racevet.test/fixtures/libraries/ent/ent/member"
	"racevet.test/fixtures/libraries/ent/ent/predicate"
)

func (c *Club) JoinWithinBudget(ctx context.Context, email string, credit int) error {
	total, err := c.db.Member.Query().Aggregate(ent.Sum(member.FieldCredit)).Int(ctx)
	if err != nil || total+credit > 1000 {
		return errRefused
	}
	return c.db.Member.Create().SetEmail(email).SetCredit(credit).Exec(ctx) // want `checkact: .*limit exceeded`
}

func (c *Club) JoinFew(ctx context.Context, email string, paying bool) error {
	filters := []predicate.Member{member.Not(member.NickIsNil())}
	if paying {
		filters = append(filters, member.CreditGT(0))
	}
	ids, err := c.db.Member.Query().Where(filters...).IDs(ctx)
	if err != nil || len(ids) >= 50 {
		return errRefused
	}
	return c.db.Member.Create().SetEmail(email).Exec(ctx) // want `checkact: .*limit exceeded`
}

func (c *Club) LeaveUnlessLast(ctx context.Context, id int) error {
	all, err := c.db.Member.Query().All(ctx)
	if err != nil || len(all) <= 1 {
		return errRefused
	}
	return c.db.Member.DeleteOneID(id).Exec(ctx) // want `checkact: .*limit exceeded`
}

func (c *Club) Double(ctx context.Context, id int) error {
	credit, err := c.db.Member.Query().Where(member.ID(id)).Select(member.FieldCredit).Int(ctx)
	if err != nil {
		return err
	}
	return c.db.Member.Update().Where(member.ID(id)).SetCredit(2 * credit).Exec(ctx) // want `checkact: .*lost update`
}

// With a Where, UpdateOne fails if the row has changed.
func (c *Club) DoubleIfUnchanged(ctx context.Context, id int) error {
	m, err := c.db.Member.Get(ctx, id)
	if err != nil {
		return err
	}
	return m.Update().Where(member.Credit(m.Credit)).SetCredit(2 * m.Credit).Exec(ctx)
}

func (c *Club) Replace(ctx context.Context, emails []string) error {
	if _, err := c.db.Member.Delete().Exec(ctx); err != nil { // want `clearrebuild:`
		return err
	}
	var creates []*ent.MemberCreate
	for _, email := range emails {
		creates = append(creates, c.db.Member.Create().SetEmail(email))
	}
	return c.db.Member.CreateBulk(creates...).Exec(ctx)
}

func ReplaceInTx(ctx context.Context, tx *ent.Tx, emails []string) error {
	if _, err := tx.Member.Delete().Exec(ctx); err != nil {
		return err
	}
	return tx.Member.MapCreateBulk(emails, func(create *ent.MemberCreate, i int) { create.SetEmail(emails[i]) }).Exec(ctx)
}
