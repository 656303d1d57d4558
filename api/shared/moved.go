package shared

// MaxMoved is how many Moved one Evidence holds. Its log has the rest.
const MaxMoved = 32

// Moved is one way in which a change alters what it is held to. It is no failure, but a person must see it.
type Moved struct {
	// Safeguard is the one that noticed it.
	// +kubebuilder:validation:MaxLength=32
	Safeguard string `json:"safeguard"`

	// File that it is in, if that is known.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	File string `json:"file,omitempty"`

	// Test that it is about, if it is about one.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Test string `json:"test,omitempty"`

	// What happened, as a clause that follows the test's name or else the file's.
	// +kubebuilder:validation:MaxLength=256
	What string `json:"what"`
}

// String gives it as a clause.
func (m Moved) String() string {
	switch {
	case m.Test != "" && m.File != "":
		return `the test "` + m.Test + `" in ` + m.File + " " + m.What
	case m.Test != "":
		return `the test "` + m.Test + `" ` + m.What
	case m.File != "":
		return m.File + " " + m.What
	}
	return m.What
}
