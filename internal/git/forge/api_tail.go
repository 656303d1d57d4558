package forge

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"
)

const downloadTimeout = 2 * time.Minute

// tail gets the last limit bytes of a file, such as a log. It is empty, with no error, if the forge does
// not have the file, or redirects to a store that is out of reach.
func (a *api) tail(ctx context.Context, path string, limit int) ([]byte, error) {
	end, err := retry(ctx, a.patience, func() ([]byte, error) {
		ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
		defer cancel()
		request, err := a.request(ctx, http.MethodGet, path, nil)
		if err != nil {
			return nil, err
		}
		response, err := a.http.Do(request)
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		switch response.StatusCode {
		case http.StatusOK:
			return lastBytes(response.Body, limit)
		case http.StatusFound:
			return a.storedTail(ctx, response, limit), nil
		}
		return readAnswer(request, response)
	})
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	return end[max(len(end)-limit, 0):], err
}

// storedTail follows one redirect, without the credentials. It reports no error, since that would hold the signed address.
func (a *api) storedTail(ctx context.Context, redirect *http.Response, limit int) []byte {
	address, err := redirect.Location()
	if err != nil || address.Scheme != "https" {
		return nil
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil
	}
	// A network policy drops packets in silence.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	silence := time.AfterFunc(10*time.Second, cancel)
	response, err := a.http.Do(request.WithContext(ctx))
	silence.Stop()
	if err != nil {
		return nil
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil
	}
	end, _ := lastBytes(response.Body, limit)
	return end
}

// lastBytes reads to the end, in memory that does not grow with the input.
func lastBytes(r io.Reader, limit int) ([]byte, error) {
	buffer, held := make([]byte, 2*limit+32<<10), 0
	for {
		n, err := r.Read(buffer[held:])
		held += n
		end := buffer[max(held-limit, 0):held]
		if err == io.EOF {
			return end, nil
		}
		if err != nil {
			return nil, err
		}
		if held == len(buffer) {
			held = copy(buffer, end)
		}
	}
}
