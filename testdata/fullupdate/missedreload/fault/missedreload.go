// A second read into the loaded record finds nothing, and so leaves what the first has loaded.

package missedreload

import (
	"crypto/rand"
	"errors"

	"gorm.io/gorm"
)

type Member struct {
	ID     uint
	Token  string
	Credit int
}

func Rotate(db *gorm.DB, id uint) error {
	var member Member
	if err := db.First(&member, id).Error; err != nil {
		return err
	}
	member.Token = rand.Text()
	if db.Where("token = ?", member.Token).First(&member).RowsAffected != 0 {
		return errors.New("taken")
	}
	return db.Save(&member).Error // want "members.credit .*lost update"
}

func Spend(db *gorm.DB, id uint) error {
	return db.Model(&Member{ID: id}).Update("credit", gorm.Expr("credit - 1")).Error
}
