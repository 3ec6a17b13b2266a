//go:build audit

package tagged

import "gorm.io/gorm"

func (p *Page) BeforeSave(*gorm.DB) error { p.Editor = "me"; return nil }
