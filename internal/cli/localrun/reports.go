package localrun

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/testreport/junit"
)

const maxReportSize = 64 << 20

// clearReports removes what could pass for a check's reports. It follows no link out of the copy.
func (p *place) clearReports(check protocol.ResolvedCheck) error {
	root, err := os.OpenRoot(p.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	files := p.junitReports(check)
	if check.Coverage != "" {
		files = append(files, check.Coverage)
	}
	for _, file := range files {
		if err := root.Remove(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// failures reads what it can, because a report only explains a failure.
func (p *place) failures(check protocol.ResolvedCheck) (all []junit.Failure) {
	files, room := os.DirFS(p.dir), int64(maxReportSize)
	for _, file := range p.junitReports(check) {
		if info, err := fs.Stat(files, file); err == nil && info.Mode().IsRegular() && info.Size() <= room {
			room -= info.Size()
			data, _ := fs.ReadFile(files, file)
			failures, _ := junit.Failures(data)
			all = append(all, failures...)
		}
	}
	slices.SortStableFunc(all, func(a, b junit.Failure) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

func (p *place) junitReports(check protocol.ResolvedCheck) (files []string) {
	if len(check.JUnit) == 0 {
		return nil
	}
	patterns := glob.Granting(check.JUnit...)
	_ = fs.WalkDir(os.DirFS(p.dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if path == ".git" {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() && len(patterns.Match(path)) > 0 {
			files = append(files, path)
		}
		return nil
	})
	return files
}
