package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"time"
)

// modified is fixed, so that the same program gives the same checksum. Zip has no earlier date.
var modified = time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)

func tarball(name string, program []byte) ([]byte, error) {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressed)
	if err := archive.WriteHeader(&tar.Header{Name: name, Mode: 0o755, Size: int64(len(program)), ModTime: modified}); err != nil {
		return nil, err
	}
	_, err := archive.Write(program)
	err = errors.Join(err, archive.Close(), compressed.Close())
	return out.Bytes(), err
}

func zipped(name string, program []byte) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified}
	header.SetMode(0o755)
	file, err := archive.CreateHeader(header)
	if err != nil {
		return nil, err
	}
	_, err = file.Write(program)
	err = errors.Join(err, archive.Close())
	return out.Bytes(), err
}
