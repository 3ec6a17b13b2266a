package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxErrors keeps the report of a file that is not a configuration at all readable.
const maxErrors = 10

// origin says where settings came from, for messages.
type origin struct {
	name     string
	hasLines bool
}

// A decoder walks a YAML tree and gathers what is wrong with it.
type decoder struct {
	origin
	errs []error
}

// keys maps each valid key of a mapping to the reader of its value.
type keys map[string]func(*yaml.Node)

func decode(c *Config, data []byte, from origin) error {
	if len(data) > MaxSize {
		return fmt.Errorf("%s: larger than the limit of %d KiB", from.name, MaxSize>>10)
	}
	d := &decoder{origin: from}
	documents := yaml.NewDecoder(bytes.NewReader(data))
	for seen := false; ; {
		var document yaml.Node
		if err := documents.Decode(&document); errors.Is(err, io.EOF) {
			return errors.Join(d.errs...)
		} else if err != nil {
			return fmt.Errorf("%s: %w", from.name, err)
		}
		switch root := document.Content[0]; {
		case isNull(root):
		case seen:
			d.fail(root, "a second YAML document; remove the --- above it")
		default:
			seen = true
			d.config(c, root)
		}
	}
}

func (d *decoder) line(n *yaml.Node) int {
	if d.hasLines {
		return n.Line
	}
	return 0
}

func (d *decoder) fail(n *yaml.Node, format string, args ...any) {
	if len(d.errs) == maxErrors {
		return
	}
	where := d.name
	if d.hasLines {
		where = fmt.Sprintf("%s:%d", d.name, n.Line)
	}
	d.errs = append(d.errs, fmt.Errorf("%s: %s", where, fmt.Sprintf(format, args...)))
}

func isNull(n *yaml.Node) bool { return n.ShortTag() == "!!null" }

func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func (d *decoder) mapping(n *yaml.Node, what string, readers keys) {
	valid := slices.Sorted(maps.Keys(readers))
	if n.Kind != yaml.MappingNode {
		d.fail(n, "%s must be a mapping with the keys %s", what, strings.Join(valid, ", "))
		return
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(n.Content, 2) {
		key, ok := choose(d, pair[0], "key", valid)
		switch value := resolve(pair[1]); {
		case !ok:
		case seen[key]:
			d.fail(pair[0], "the key %q is given twice", key)
		case !isNull(value):
			readers[key](value)
		}
		seen[key] = true
	}
}

// list reads a sequence. A lone value counts as a list of one.
func list[T any](n *yaml.Node, item func(*yaml.Node) T) []T {
	nodes := n.Content
	if n.Kind != yaml.SequenceNode {
		nodes = []*yaml.Node{n}
	}
	var items []T
	for _, node := range nodes {
		items = append(items, item(resolve(node)))
	}
	return items
}

func (d *decoder) text(n *yaml.Node, what string) (string, bool) {
	text := strings.TrimSpace(n.Value)
	if n.Kind != yaml.ScalarNode || isNull(n) || text == "" {
		d.fail(n, "expected one %s here", what)
		return "", false
	}
	return text, true
}

func (d *decoder) boolean(n *yaml.Node) (value bool) {
	if n.Decode(&value) == nil {
		return value
	}
	word, _ := choose(d, n, "value", []string{"true", "false"})
	return word == "true"
}

// choose reads one of the valid words, in any case and with any separator between its parts.
func choose[T ~string](d *decoder, n *yaml.Node, what string, valid []T) (T, bool) {
	text, ok := d.text(n, what)
	if !ok {
		return "", false
	}
	word, exact := nearest(text, valid)
	if !exact {
		d.fail(n, "unknown %s %.64q; did you mean %q? (valid: %s)", what, text, word, join(valid))
		return "", false
	}
	return word, true
}

func join[T ~string](words []T) string {
	names := make([]string, len(words))
	for i, word := range words {
		names[i] = string(word)
	}
	return strings.Join(names, ", ")
}
