package flow

import (
	"bytes"
	"encoding/gob"
	"maps"
	"slices"
)

// Fact carries a package's code, and that of the followed packages beneath it, to its importers.
// In memory it shares its imports' facts; encoded, it is flat, as go vet hands a fact to direct importers only.
type Fact struct {
	Own     Blob
	Imports []*Fact
}

// AFact marks Fact as an analysis fact.
func (*Fact) AFact() {}

func (f *Fact) String() string { return "flow" }

// Blobs lists every package within once, by import path.
func (f *Fact) Blobs() []Blob {
	seen := map[string]Blob{}
	var visit func(*Fact)
	visit = func(f *Fact) {
		if _, ok := seen[f.Own.Path]; ok {
			return
		}
		seen[f.Own.Path] = f.Own
		for _, imported := range f.Imports {
			visit(imported)
		}
	}
	visit(f)
	blobs := make([]Blob, 0, len(seen))
	for _, path := range slices.Sorted(maps.Keys(seen)) {
		blobs = append(blobs, seen[path])
	}
	return blobs
}

type flatFact struct {
	Own   string
	Blobs []packedBlob
}

type packedBlob struct {
	Path   string
	Packed []byte
}

// GobEncode writes each package once, however many import paths lead to it.
func (f *Fact) GobEncode() ([]byte, error) {
	flat := flatFact{Own: f.Own.Path}
	for _, blob := range f.Blobs() {
		packed, err := blob.packed()
		if err != nil {
			return nil, err
		}
		flat.Blobs = append(flat.Blobs, packedBlob{blob.Path, packed})
	}
	var buf bytes.Buffer
	err := gob.NewEncoder(&buf).Encode(flat)
	return buf.Bytes(), err
}

// GobDecode reads what GobEncode wrote.
func (f *Fact) GobDecode(data []byte) error {
	var flat flatFact
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&flat); err != nil {
		return err
	}
	for _, each := range flat.Blobs {
		blob := Blob{Path: each.Path, packed: func() ([]byte, error) { return each.Packed, nil }}
		if blob.Path == flat.Own {
			f.Own = blob
		} else {
			f.Imports = append(f.Imports, &Fact{Own: blob})
		}
	}
	return nil
}
