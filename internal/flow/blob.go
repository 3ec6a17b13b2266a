package flow

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"sync"
)

// Blob is one encoded Package. Only a program's root decodes it.
//
// Under go vet, every package above it reads it and writes it again. So it is compressed when it is first
// written to a fact, and is then handed on as it is.
type Blob struct {
	Path string
	// Data is nil in a blob that was read from an encoded fact.
	Data   []byte
	packed func() ([]byte, error)
}

// NewBlob holds what Package.Encode has made for an import path.
func NewBlob(path string, data []byte) Blob {
	return Blob{path, data, sync.OnceValues(func() ([]byte, error) { return pack(data) })}
}

func pack(data []byte) ([]byte, error) {
	var packed bytes.Buffer
	w, err := flate.NewWriter(&packed, flate.DefaultCompression)
	if err != nil {
		return nil, err
	}
	_, err = w.Write(data)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

// read decodes the first few parts of the blob.
func (b Blob) read(parts ...any) error {
	var data io.Reader = bytes.NewReader(b.Data)
	if b.Data == nil {
		packed, err := b.packed()
		if err != nil {
			return err
		}
		data = bufio.NewReader(flate.NewReader(bytes.NewReader(packed))) // Otherwise each decoder would read ahead.
	}
	for _, part := range parts {
		if err := gob.NewDecoder(data).Decode(part); err != nil {
			return fmt.Errorf("decode %s: %w", b.Path, err)
		}
	}
	return nil
}
