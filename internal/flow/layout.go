package flow

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/suppress"
)

// Layout is all that changes in a package with its comments and its white space. The code names a place only by its number.
type Layout struct {
	// Files holds base names.
	Files  []string
	Places []Place
	Notes  *suppress.Notes
	// Shape is equal for two versions of a package that have the same code, with their places in the same order. Encode sets it.
	Shape [sha256.Size]byte
}

// PlaceID indexes Layout.Places. The first place of every package is nowhere.
type PlaceID int32

// Place is a position in one of Layout.Files.
type Place struct{ File, Line, Col int32 }

// Pos spells one of the places of the package with the given import path.
func (l *Layout) Pos(pkgPath string, id PlaceID) finding.Pos {
	place := l.Places[id]
	return finding.Pos{Package: pkgPath, File: l.Files[place.File], Line: int(place.Line), Col: int(place.Col)}
}

// shapeOf hashes what the engine can tell from some encoded code and its layout. Of places, that is only their order.
func (l *Layout) shapeOf(code []byte) (shape [sha256.Size]byte) {
	order := make([]PlaceID, len(l.Places))
	for i := range order {
		order[i] = PlaceID(i)
	}
	slices.SortFunc(order, func(a, b PlaceID) int {
		p, q := l.Places[a], l.Places[b]
		return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Col, q.Col))
	})
	var seen []byte
	for _, id := range order {
		seen = binary.AppendUvarint(seen, uint64(id))
	}
	if l.Notes != nil {
		seen = append(seen, strings.Join(l.Notes.GeneratedFiles, "/")...)
	}
	hash := sha256.New()
	hash.Write(code)
	hash.Write(seen)
	return [sha256.Size]byte(hash.Sum(nil))
}
