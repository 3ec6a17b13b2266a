// Package model holds what the fixes in package service must see from afar.
package model

import "gorm.io/gorm"

type Account struct {
	ID             uint
	State          string
	Credits, Edits int
}

func (a *Account) BeforeSave(*gorm.DB) error { a.Edits++; return nil }

type Repository struct{ DB *gorm.DB }

func (r *Repository) Get(id uint) (*Account, error) {
	var a Account
	if err := r.DB.First(&a, id).Error; err != nil {
		return nil, err
	}
	return &a, nil
}
