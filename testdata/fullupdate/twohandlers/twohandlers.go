// Two plain handlers are reported only in strict mode.

package twohandlers

import (
	"net/http"

	"gorm.io/gorm"
)

type Bio struct {
	ID     uint
	Motto  string
	Avatar string
}

type API struct{ DB *gorm.DB }

func (a API) Motto(_ http.ResponseWriter, r *http.Request) {
	var b Bio
	a.DB.First(&b, "id = ?", r.FormValue("id"))
	b.Motto = r.FormValue("motto")
	a.DB.Save(&b)
}

func (a API) Avatar(_ http.ResponseWriter, r *http.Request) {
	a.DB.Model(&Bio{}).Where("id = ?", r.FormValue("id")).Update("avatar", r.FormValue("avatar"))
}
