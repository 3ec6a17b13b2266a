package luatext_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/internal/luatext"
)

var (
	get        = luatext.Call{Command: "GET"}
	ownedDel   = luatext.Call{Command: "DEL", Conditional: true, Compared: true}
	guardedDel = luatext.Call{Command: "DEL", Conditional: true}
)

var scripts = map[string][]luatext.Call{
	`if redis.call("get", KEYS[1]) == ARGV[1] then return redis.call("del", KEYS[1]) else return 0 end`: {get, ownedDel},
	`if ARGV[1] ~= redis.call('GET', KEYS[1]) then return 0 end return redis.pcall('DEL', KEYS[1])`:     {get, ownedDel},
	`return redis.call("GET", KEYS[1]) == ARGV[1] and redis.call("DEL", KEYS[1]) or 0`:                  {get, ownedDel},
	`if redis.call("GET", KEYS[1]) then return redis.call("DEL", KEYS[1]) end`:                          {get, guardedDel},
	`if redis.call("HEXISTS", KEYS[1], ARGV[1]) == 1 then redis.call("DEL", KEYS[1]) end`:               {{Command: "HEXISTS", Args: []int{0}}, ownedDel},
	`if redis.call("GET", KEYS[1]) ~= ARGV[1] then x = 1 end redis.call("DEL", KEYS[1])`:                {get, {Command: "DEL"}},
	`if ARGV[1] == "" then return end redis.call("DECR", KEYS[2]) --[[ redis.call("DEL", KEYS[1]) ]]`:   {{Command: "DECR", Key: 1, Sign: -1}},
	`redis.call("SET", "k" .. ARGV[1], ARGV[2], "nx") -- redis.call("DEL", KEYS[1])`:                    {{Command: "SET", Key: -1, Args: []int{1, -1}, Words: []string{"NX"}}},
	`redis.call("HINCRBY", KEYS[1], ARGV[1], -tonumber(ARGV[2]))`:                                       {{Command: "HINCRBY", Args: []int{0, 1}, Sign: -1}},
	`local n = redis.call("GET", KEYS[1]); redis.call("SET", KEYS[1], n + 1)`:                           {get, {Command: "SET", Args: []int{-1}, Sign: 1}},
	`local key, token = KEYS[1], ARGV[1]
	local held = redis.call("GET", key)
	if not held then return -1 elseif held ~= token then return 0 end
	redis.call("DEL", key)`: {get, ownedDel},
	`local left = tonumber(redis.call("GET", KEYS[1]) or "0")
	if left < tonumber(ARGV[1]) then return 0 end
	redis.call("DECRBY", KEYS[1], ARGV[1])`: {get, {Command: "DECRBY", Args: []int{0}, Sign: -1, Conditional: true, Compared: true}},
}

func TestParse(t *testing.T) {
	for script, want := range scripts {
		for _, text := range []string{script, "\uFEFF-- it's a script\r\n" + strings.ReplaceAll(script, "\n", "\r\n")} {
			got, err := luatext.Parse(text)
			require.NoError(t, err)
			assert.Equal(t, want, got, text)
		}
	}
}

func TestLimits(t *testing.T) {
	_, err := luatext.Parse(strings.Repeat(" ", luatext.MaxSize+1))
	require.ErrorContains(t, err, "limit of 256 KiB")
	_, err = luatext.Parse(strings.Repeat("(", luatext.MaxDepth+1))
	require.ErrorContains(t, err, "limit of 100")
}

func FuzzParse(f *testing.F) {
	for script := range scripts {
		f.Add(script)
		f.Add(script[:len(script)/2])
	}
	f.Fuzz(func(t *testing.T, script string) {
		calls, err := luatext.Parse(script)
		if err != nil {
			require.ErrorContains(t, err, "limit")
		}
		require.LessOrEqual(t, len(calls), strings.Count(script, "call"))
	})
}
