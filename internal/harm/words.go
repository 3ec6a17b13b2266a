package harm

import (
	"slices"
	"strings"
	"unicode"
)

// These are the only words that racevet reads a meaning into. They move a level, and never decide whether there is a race.

// vocabulary is a set of words in lower case and in the singular.
type vocabulary []string

var (
	// valuables are what somebody pays for, or runs out of.
	valuables = vocabulary(strings.Fields(`amount balance bid bill booking budget capacity cash charge coin coupon credit fund inventory invoice
		money pay payment payout point price quantity quota refund reservation reward seat slot sold stock ticket voucher wallet`))
	// credentials let their holder in, and are often good for one use.
	credentials = vocabulary(strings.Fields(`captcha code invite jwt nonce otp passcode password pkce secret token totp verifier`))
	// standing says what an account may do, or where a piece of work stands.
	standing = vocabulary(strings.Fields(`active admin approved banned blocked deleted disabled enable enabled holder locked owner paid
		permission revoked role state status`))
	// switches turn something on or off, and use nothing up.
	switches = vocabulary(strings.Fields(`disabled enable enabled`))
	// identifiers mark a column that refers to a row.
	identifiers = vocabulary(strings.Fields(`id uid uuid`))
	// logins tell one account from all others.
	logins = vocabulary(strings.Fields(`email login phone username`))
	// confirmations say of something what is just as true if it is said twice.
	confirmations = vocabulary(strings.Fields(`confirm confirmation confirmed verified`))
	// statistics only describe other data, and cosmetics only order or date it.
	statistics = vocabulary(strings.Fields(`activity audit log metric stat statistic`))
	cosmetics  = vocabulary(strings.Fields(`display position priority rank sort updated`))
	// administration marks code that few people run, and seldom.
	administration = vocabulary(strings.Fields(`admin import importer`))
	// settings are rows that are made once, and changed by hand.
	settings = vocabulary(strings.Fields(`preference setting`))
	// hashing ends the names of the functions that are slow on purpose.
	hashing = []string{"GenerateFromPassword", "CompareHashAndPassword", "IDKey"}
)

// names reports whether one of the texts has a word of the vocabulary.
func (v vocabulary) names(texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool {
		return slices.ContainsFunc(words(text), func(word string) bool {
			return slices.Contains(v, word) || slices.Contains(v, strings.TrimSuffix(word, "s"))
		})
	})
}

// words splits a name in any style: seat_count, SeatCount and seat:count:* all have seat and count.
func words(name string) []string {
	var spaced strings.Builder
	runes := []rune(name)
	for i, r := range runes {
		endsAcronym := i+1 < len(runes) && unicode.IsLower(runes[i+1])
		if i > 0 && unicode.IsUpper(r) && (unicode.IsLower(runes[i-1]) || endsAcronym) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}
