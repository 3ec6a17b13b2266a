package flow

import (
	"bytes"
	"encoding/gob"
	"maps"
	"slices"
)

// Blob is one encoded Package. Only a program's root decodes it.
type Blob struct {
	Path string
	Data []byte
}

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
	Blobs []Blob
}

// GobEncode writes each package once, however many import paths lead to it.
func (f *Fact) GobEncode() ([]byte, error) {
	var buf bytes.Buffer
	err := gob.NewEncoder(&buf).Encode(flatFact{f.Own.Path, f.Blobs()})
	return buf.Bytes(), err
}

// GobDecode reads what GobEncode wrote.
func (f *Fact) GobDecode(data []byte) error {
	var flat flatFact
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&flat); err != nil {
		return err
	}
	for _, blob := range flat.Blobs {
		if blob.Path == flat.Own {
			f.Own = blob
		} else {
			f.Imports = append(f.Imports, &Fact{Own: blob})
		}
	}
	return nil
}
