package lfs

import (
	"archive/tar"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Dir holds objects, laid out as in .git/lfs/objects. Each is named by the hash
// of what was really written, so no source can put other content behind a pointer.
type Dir string

// Path is where a pointer's content is, if Has says so.
func (d Dir) Path(p Pointer) string { return filepath.Join(string(d), p.OID[:2], p.OID[2:4], p.OID) }

// Has reports whether a pointer's content is here.
func (d Dir) Has(p Pointer) bool {
	if p.OID == "" {
		return false
	}
	info, err := os.Lstat(d.Path(p))
	return err == nil && info.Mode().IsRegular() && info.Size() == p.Size
}

// Put stores content.
func (d Dir) Put(content io.Reader) (Pointer, error) {
	if err := os.MkdirAll(string(d), 0o775); err != nil {
		return Pointer{}, err
	}
	file, err := os.CreateTemp(string(d), "incoming")
	if err != nil {
		return Pointer{}, err
	}
	defer os.Remove(file.Name())
	hash := sha256.New()
	size, err := io.Copy(io.MultiWriter(file, hash), content)
	p := Pointer{OID: hex.EncodeToString(hash.Sum(nil)), Size: size}
	if err := errors.Join(err, file.Chmod(0o444), file.Close()); err != nil || d.Has(p) {
		return p, err
	}
	if err := os.MkdirAll(filepath.Dir(d.Path(p)), 0o775); err != nil {
		return p, err
	}
	return p, os.Rename(file.Name(), d.Path(p))
}

// List returns all that is here, in order.
func (d Dir) List() (pointers []Pointer, err error) {
	paths, err := fs.Glob(os.DirFS(string(d)), "??/??/*")
	for _, path := range paths {
		info, err := os.Stat(filepath.Join(string(d), path))
		if err != nil {
			return nil, err
		}
		pointers = append(pointers, Pointer{OID: info.Name(), Size: info.Size()})
	}
	slices.SortFunc(pointers, Compare)
	return pointers, err
}

// Pack writes some objects as a tar archive.
func (d Dir) Pack(pointers []Pointer, w io.Writer) error {
	archive := tar.NewWriter(w)
	for _, p := range pointers {
		if err := archive.WriteHeader(&tar.Header{Name: p.OID, Size: p.Size, Mode: 0o444}); err != nil {
			return err
		}
		if err := d.copy(p, archive); err != nil {
			return err
		}
	}
	return archive.Close()
}

// Unpack stores what Pack wrote. It does not heed the archive's names.
func (d Dir) Unpack(r io.Reader) error {
	for archive := tar.NewReader(r); ; {
		if _, err := archive.Next(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if _, err := d.Put(archive); err != nil {
			return err
		}
	}
}

func (d Dir) copy(p Pointer, w io.Writer) error {
	file, err := os.Open(d.Path(p))
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}
