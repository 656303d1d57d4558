package state

// Hint is a sign that a pull request may have changed. It comes through the gateway, so it only makes the lane look.
type Hint struct {
	// Mark differs from an earlier one if the pull request has changed since. It has at most 64 bytes.
	Mark string
	// Ended is set if the pull request seems to be merged or closed.
	Ended bool
	// Problem says why the forge is not being watched. Its words stay the same while its cause does.
	Problem string
}
