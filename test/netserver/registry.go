package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"log"
	"net/http"
	"testing/fstest"
)

const tarballPath = "/npm/@corp/greeting/-/greeting-1.0.0.tgz"

// newRegistry serves the one package @corp/greeting to those who have the token.
func newRegistry(token string) http.HandlerFunc {
	tarball := pack(fstest.MapFS{
		"package/package.json": {Mode: 0o644, Data: []byte(`{"name": "@corp/greeting", "version": "1.0.0"}`)},
		"package/index.js":     {Mode: 0o644, Data: []byte(`module.exports = "hello from a private package";`)},
	})
	sum := sha512.Sum512(tarball)
	return func(w http.ResponseWriter, r *http.Request) {
		// As a careless server might. The sandbox must not see it.
		w.Header().Set("X-Seen-Authorization", r.Header.Get("Authorization"))
		switch {
		case r.Header.Get("Authorization") != "Bearer "+token:
			http.Error(w, "a token is needed", http.StatusUnauthorized)
		case r.URL.Path == "/npm/@corp/greeting":
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprintf(w, `{"name": "@corp/greeting", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0":
				{"name": "@corp/greeting", "version": "1.0.0", "dist": {"tarball": %q, "integrity": %q}}}}`,
				"https://"+r.Host+tarballPath, "sha512-"+base64.StdEncoding.EncodeToString(sum[:]))
		case r.URL.Path == tarballPath:
			_, _ = w.Write(tarball)
		default:
			http.NotFound(w, r)
		}
	}
}

func pack(files fstest.MapFS) []byte {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zip)
	if err := errors.Join(archive.AddFS(files), archive.Close(), zip.Close()); err != nil {
		log.Fatal(err)
	}
	return packed.Bytes()
}
