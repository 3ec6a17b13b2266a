// Package api serves the shop over HTTP.
package api

import (
	"context"
	"net/http"
	"strconv"

	"github.com/gin-gonic/gin"

	"example.com/shop/shop"
	"example.com/shop/store"
)

type server struct{ shop *shop.Shop }

// Handler returns the shop's routes.
func Handler(s *shop.Shop) http.Handler {
	srv, r := server{s}, gin.New()
	r.GET("/prices/:tier", srv.price)
	r.POST("/events/:id/tickets", srv.buy)
	tickets := r.Group("/tickets/:id", transactional(s.Store))
	tickets.POST("/holder", srv.transfer)
	tickets.POST("/coupon", srv.redeem)
	return r
}

// transactional runs a request in a transaction, which commits unless the handler fails.
func transactional(db *store.Store) gin.HandlerFunc {
	return func(c *gin.Context) {
		err := db.InTx(c.Request.Context(), func(ctx context.Context) error {
			c.Request = c.Request.WithContext(ctx)
			c.Next()
			if failure := c.Errors.Last(); failure != nil {
				return failure
			}
			return nil
		})
		if err != nil && !c.IsAborted() {
			c.AbortWithStatus(http.StatusInternalServerError)
		}
	}
}

func (s server) price(c *gin.Context) {
	c.JSON(http.StatusOK, s.shop.Price(c.Request.Context(), c.Param("tier")))
}

func (s server) buy(c *gin.Context) {
	answer(c, s.shop.Buy(c.Request.Context(), id(c), c.Query("holder")))
}

func (s server) transfer(c *gin.Context) {
	answer(c, s.shop.Store.Transfer(c.Request.Context(), id(c), c.Query("holder")))
}

func (s server) redeem(c *gin.Context) {
	answer(c, s.shop.Redeem(c.Request.Context(), c.Query("code"), id(c)))
}

// id is 0, which no row has, if the path has no number.
func id(c *gin.Context) int64 {
	n, _ := strconv.ParseInt(c.Param("id"), 10, 64)
	return n
}

func answer(c *gin.Context, err error) {
	if err != nil {
		_ = c.AbortWithError(http.StatusConflict, err)
	}
}
