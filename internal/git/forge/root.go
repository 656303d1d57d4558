package forge

// APIRoot returns the address below which a client with this Config sends every
// request. It needs no credentials, so admission and the gateway can ask.
func APIRoot(kind Kind, repositoryURL, apiURL string) (string, error) {
	site, err := locate(kind, repositoryURL, apiURL)
	if err != nil {
		return "", err
	}
	return site.api.String(), nil
}
