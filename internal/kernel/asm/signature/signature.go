// Package signature declares the types in the kernels' signatures, for avo.
// Only their sizes as arguments matter here; package kernel defines them.
package signature

//lint:file-ignore U1000 avo looks these types up by name.

type (
	plane  struct{}
	offset uint32
	row    struct{}
	term   struct{}
	gate   struct{}
	sheet  []plane
)
