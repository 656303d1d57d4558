// Package fuzz fuzzes the parsers that have an exported entry. They are together
// because `make fuzz` links one program for each package with a target.
package fuzz
