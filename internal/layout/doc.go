// Package layout holds only a test, which keeps the imports between the internal packages going one way.
package layout
