package club

import (
	"context"
	"errors"

	"racevet.test/fixtures/libraries/ent/ent"
	"racevet.test/fixtures/libraries/ent/ent/member"
)

var errRefused = errors.New("refused")

type Club struct{ db *ent.Client }

func (c *Club) JoinByNick(ctx context.Context, nick, email string) error {
	taken, err := c.db.Member.Query().Where(member.Nick(nick)).Exist(ctx)
	if err != nil || taken {
		return errRefused
	}
	return c.db.Member.Create().SetNick(nick).SetEmail(email).Exec(ctx) // want `checkact: .*nothing in club_members.*duplicate.*unique key.*nick`
}

// The column of Email has another name, and a unique key.
func (c *Club) JoinByEmail(ctx context.Context, email string) (*ent.Member, error) {
	found, err := c.db.Member.Query().Where(member.EmailEQ(email)).Only(ctx)
	if !ent.IsNotFound(err) {
		return found, err
	}
	return c.db.Member.Create().SetEmail(email).Save(ctx)
}

func (c *Club) FindOrJoin(ctx context.Context, nick string) (*ent.Member, error) {
	found, err := c.db.Member.Query().Where(member.And(member.NickEqualFold(nick), member.NickNotNil())).First(ctx)
	if ent.IsNotFound(err) {
		create := c.db.Member.Create()
		create.SetNillableNick(&nick)
		return create.Save(ctx) // want `checkact: .*nothing in club_members.*duplicate`
	}
	return found, err
}

func (c *Club) FindOrJoinByNil(ctx context.Context, nick string) *ent.Member {
	if found := c.db.Member.Query().Where(member.Nick(nick)).FirstX(ctx); found != nil {
		return found
	}
	return c.db.Member.Create().SetNick(nick).SaveX(ctx) // want `checkact: .*nothing in club_members.*duplicate`
}

func (c *Club) JoinOrIgnore(ctx context.Context, email string) error {
	if c.db.Member.Query().Where(member.Email(email)).ExistX(ctx) {
		return nil
	}
	return c.db.Member.Create().SetEmail(email).OnConflictColumns(member.FieldEmail).Ignore().Exec(ctx)
}

// The key is on the nick and the host's edge together.
func (c *Club) Invite(ctx context.Context, host *ent.Member, nick string) error {
	if c.db.Member.Query().Where(member.Nick(nick), member.HasHostWith(member.ID(host.ID))).ExistX(ctx) {
		return errRefused
	}
	return c.db.Member.Create().SetNick(nick).SetHost(host).Exec(ctx)
}

func (c *Club) InviteFew(ctx context.Context, host *ent.Member, email string) error {
	guests, err := host.QueryGuests().Count(ctx)
	if err != nil || guests >= 3 {
		return errRefused
	}
	return c.db.Member.Create().SetEmail(email).SetHostID(host.ID).Exec(ctx) // want `checkact: .*limit exceeded`
}

func (c *Club) Spend(ctx context.Context, id, amount int) error {
	m, err := c.db.Member.Get(ctx, id)
	if err != nil || m.Credit < amount {
		return errRefused
	}
	return m.Update().AddCredit(-amount).Exec(ctx) // want `checkact: .*club_members.credit.*limit exceeded`
}

func (c *Club) SpendIfCovered(ctx context.Context, id, amount int) error {
	m, err := c.db.Member.Get(ctx, id)
	if err != nil || m.Credit < amount {
		return errRefused
	}
	n, err := c.db.Member.Update().Where(member.ID(id), member.CreditGTE(amount)).AddCredit(-amount).Save(ctx)
	if err != nil || n == 0 {
		return errRefused
	}
	return nil
}

func (c *Club) Reward(ctx context.Context, id int) error {
	m, err := c.db.Member.Get(ctx, id)
	if err != nil {
		return err
	}
	return c.db.Member.UpdateOneID(id).SetCredit(m.Credit + 10).Exec(ctx) // want `checkact: .*lost update`
}

func (c *Club) RewardLocked(ctx context.Context, id int) error {
	return c.inTx(ctx, func(ctx context.Context) error {
		db := ent.TxFromContext(ctx).Client()
		m, err := db.Member.Query().Where(member.ID(id)).ForUpdate().Only(ctx)
		if err != nil {
			return err
		}
		return m.Update().SetCredit(m.Credit + 10).Exec(ctx)
	})
}

// Unlike other ORMs, ent writes only what was set.
func (c *Club) Rename(ctx context.Context, id int, nick string) error {
	m, err := c.db.Member.Get(ctx, id)
	if err != nil {
		return err
	}
	return c.db.Member.UpdateOne(m).SetNick(nick).Exec(ctx)
}

func (c *Club) Give(ctx context.Context, from, to, amount int) error {
	tx, err := c.db.Tx(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := c.db.Member.UpdateOneID(from).AddCredit(-amount).Exec(ctx); err != nil { // want `splitwrite:`
		return err
	}
	if err := tx.Member.UpdateOneID(to).AddCredit(amount).Exec(ctx); err != nil {
		return err
	}
	return tx.Commit()
}

func (c *Club) inTx(ctx context.Context, work func(context.Context) error) error {
	tx, err := c.db.Tx(ctx)
	if err != nil {
		return err
	}
	if err := work(ent.NewTxContext(ctx, tx)); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}
