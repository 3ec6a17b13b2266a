package repo

import "gorm.io/gorm"

type Of[T any] struct{ DB *gorm.DB }

func (r Of[T]) Get(id uint) (*T, error) {
	row := new(T)
	return row, r.DB.First(row, id).Error
}

func (r Of[T]) Put(row *T) error { return r.DB.Save(row).Error }

func (r Of[T]) Patch(id uint, column string, value any) error {
	return r.DB.Model(new(T)).Where("id = ?", id).Update(column, value).Error
}
