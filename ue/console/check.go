package console

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/replbook/replbook/internal/excerpt"
	"github.com/replbook/replbook/ue/console/internal/cpp"
	"github.com/replbook/replbook/ue/console/internal/decl"
	"github.com/replbook/replbook/ue/console/output"
)

// A CppReport says what replicates in some Unreal C++, and what is wrong with it.
type CppReport struct {
	Mistakes int
	Blocks   []output.Block // for a reader
	JSON     []byte         // for a program, as `replrepl check -json` prints it
}

// CheckCpp reads files of C++ from Options.Files, and folders too if that has os.ReadDir's method.
// It runs none of the C++, and leaves the console as it was.
func (c *Console) CheckCpp(ctx context.Context, paths ...string) (CppReport, error) {
	report, err := c.session.CheckCpp(ctx, paths)
	if err != nil {
		return CppReport{}, err
	}
	data, err := json.MarshalIndent(report, "", "  ")
	return CppReport{len(report.Findings), report.Blocks(), data}, err
}

func init() {
	excerpt.NewChecker = func() (excerpt.Checker, error) {
		c, err := New(Options{})
		return c.checkExcerpts, err
	}
}

func (c *Console) checkExcerpts(page string, excerpts []excerpt.Cpp) error {
	var files []*cpp.File
	var errs []error
	for _, e := range excerpts {
		file, err := cpp.ParseExcerpt(decl.Pos{File: page, Line: e.Line}, e.Text)
		if err != nil {
			errs = append(errs, err)
		} else if !e.Wrong {
			files = append(files, file)
		}
	}
	if errs != nil {
		return errors.Join(errs...)
	}
	return c.session.CheckExcerpts(files)
}
