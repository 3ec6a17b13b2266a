// The handle comes from a call that the trace does not follow. It may be a transaction, in which the row lock holds.

package unseentx

import (
	"errors"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

type Scope struct {
	Outer *Scope
	DB    *gorm.DB
}

func (s *Scope) conn(outermost bool) *gorm.DB {
	if outermost {
		return s.Outer.conn(s.Outer.Outer != nil)
	}
	return s.DB
}

type Account struct{ ID, Balance int }

func Withdraw(scope *Scope, id, cents int) error {
	db := scope.conn(true)
	var account Account
	if db.Clauses(clause.Locking{Strength: "UPDATE"}).First(&account, id).Error != nil || account.Balance < cents {
		return errors.New("refused")
	}
	return db.Model(&account).Update("balance", gorm.Expr("balance - ?", cents)).Error
}
