package session

import (
	"errors"
	"fmt"

	"github.com/replbook/replbook/ue/console/internal/cpp"
	"github.com/replbook/replbook/ue/console/internal/lang"
)

// CheckExcerpts loads and checks the C++ of one page, and declares nothing.
func (s *Session) CheckExcerpts(files []*cpp.File) error {
	linked, _ := cpp.Link(files)
	if _, _, err := lang.NewChecker(s.host().NewClasses).Add(nil, linked); err != nil {
		return err
	}
	report, err := s.audit(files, false)
	if err != nil {
		return err
	}
	var errs []error
	for _, note := range cpp.Undeclared(files) {
		errs = append(errs, fmt.Errorf("%v: %s", note.Pos, note.Text))
	}
	for _, found := range report.Findings {
		errs = append(errs, fmt.Errorf("%s:%d: %s", found.File, found.Line, found.Message))
	}
	return errors.Join(errs...)
}
