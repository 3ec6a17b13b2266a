// The rival writes only to rows of another kind.

package disjointrows

import "gorm.io/gorm"

type Crate struct {
	ID     int
	Kind   string
	Note   string
	Weight int
}

func Annotate(db *gorm.DB, id int, note string) error {
	var c Crate
	if err := db.Where("id = ? AND kind = 'fruit'", id).First(&c).Error; err != nil {
		return err
	}
	c.Note = note
	return db.Save(&c).Error
}

func Load(db *gorm.DB) error {
	return db.Model(&Crate{}).Where("kind = 'stone'").Update("weight", gorm.Expr("weight + 1")).Error
}
