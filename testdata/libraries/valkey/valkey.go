package valkey

import (
	"context"

	"github.com/valkey-io/valkey-go"
)

func Redeem(ctx context.Context, c valkey.Client, token string) (string, error) {
	user, err := c.Do(ctx, c.B().Get().Key("login:"+token).Build()).ToString()
	if err != nil {
		return "", err
	}
	return user, c.Do(ctx, c.B().Del().Key("login:"+token).Build()).Error() // want `checkact: .*login:.*used twice`
}

func RedeemOnce(ctx context.Context, c valkey.Client, token string) (string, error) {
	return c.Do(ctx, c.B().Getdel().Key("login:"+token).Build()).ToString()
}
