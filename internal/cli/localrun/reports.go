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
	files := p.matching(check.JUnit)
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

// reports reads what it can, because the output says much the same.
func (p *place) reports(patterns []string) (all [][]byte) {
	files, room := os.DirFS(p.dir), int64(maxReportSize)
	for _, file := range p.matching(patterns) {
		if info, err := fs.Stat(files, file); err == nil && info.Mode().IsRegular() && info.Size() <= room {
			room -= info.Size()
			data, _ := fs.ReadFile(files, file)
			all = append(all, data)
		}
	}
	return all
}

func failuresIn(reports [][]byte) (all []junit.Failure) {
	for _, report := range reports {
		failures, _ := junit.Failures(report)
		all = append(all, failures...)
	}
	slices.SortStableFunc(all, func(a, b junit.Failure) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

func (p *place) matching(globs []string) (files []string) {
	if len(globs) == 0 {
		return nil
	}
	patterns := glob.Granting(globs...)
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
