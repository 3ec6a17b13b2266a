package liquibase

import (
	"encoding/xml"
	"io"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"
)

// An element is a part of a changelog, in the shape that XML gives it. YAML and JSON are brought to the same.
type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []element  `xml:",any"`
}

func (e element) name() string { return e.XMLName.Local }

func (e element) attr(name string) string {
	for _, attr := range e.Attrs {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

func (e element) is(flag string) bool { return strings.EqualFold(e.attr(flag), "true") }

func (e element) all(name string) []element {
	var found []element
	for _, child := range e.Children {
		if child.name() == name {
			found = append(found, child)
		}
	}
	return found
}

func decode(name, text string) (element, error) {
	var root element
	if strings.EqualFold(path.Ext(name), ".xml") {
		decoder := xml.NewDecoder(strings.NewReader(text))
		// The text is decoded already, whatever its first line says.
		decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
		err := decoder.Decode(&root)
		return root, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return root, err
	}
	root.addYAML(&document)
	return root, nil
}

// addYAML makes attributes of scalars and children of mappings. A list, such as changes, only wraps its members.
func (e *element) addYAML(n *yaml.Node) {
	if n.Kind != yaml.MappingNode {
		for _, member := range n.Content {
			e.addYAML(member)
		}
		return
	}
	for i := 0; i+1 < len(n.Content); i += 2 {
		name, value := xml.Name{Local: n.Content[i].Value}, n.Content[i+1]
		switch {
		case value.Kind == yaml.ScalarNode:
			e.Attrs = append(e.Attrs, xml.Attr{Name: name, Value: value.Value})
		case value.Kind == yaml.SequenceNode && name.Local != "rollback":
			e.addYAML(value)
		default:
			child := element{XMLName: name}
			child.addYAML(value)
			e.Children = append(e.Children, child)
		}
	}
}
