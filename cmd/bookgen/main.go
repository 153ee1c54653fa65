// Bookgen builds the book as a static web site, or serves it while it is being written.
//
// In a checkout of the project it reads the files there. Anywhere else it uses the copy that it
// was built with.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/replbook/replbook/cmd/bookgen/internal/publish"
	"github.com/replbook/replbook/cmd/bookgen/internal/site"
)

const usage = `bookgen builds "Unreal Replication, Bit by Bit" as a static web site.

  bookgen -o DIR    writes the site; open DIR/index.html
  bookgen -serve    serves it, and reloads the page when a file is saved

`

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

type options struct {
	dir, addr    string
	serve, stamp bool
	live         bool
	only         []string
}

// run returns the exit status: 1 if the work failed, and 2 if the arguments were wrong.
func run(args []string, stdout, stderr io.Writer) int {
	var o options
	flags := flag.NewFlagSet("bookgen", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() { fmt.Fprint(stderr, usage); flags.PrintDefaults() }
	flags.StringVar(&o.dir, "o", "", "write the site to `DIR`")
	flags.BoolVar(&o.serve, "serve", false, "serve the site")
	flags.StringVar(&o.addr, "addr", "localhost:3000", "with -serve, listen on `HOST:PORT`")
	flags.BoolVar(&o.stamp, "stamp", false, "first write the styles that a git host needs into book/figures/*.svg")
	flags.BoolVar(&o.live, "live", false, "with -only, include the live REPL, which a draft leaves out")
	const onlyUsage = "a draft of the pages whose path contains one of `A,B`; links to unwritten pages are allowed"
	flags.Func("only", onlyUsage, func(list string) error {
		o.only = append(o.only, strings.FieldsFunc(list, func(r rune) bool { return r == ',' })...)
		return nil
	})
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		return 0
	case err != nil:
		return 2
	case flags.NArg() > 0:
		fmt.Fprintf(stderr, "bookgen: unexpected %q; a folder goes after -o\n", flags.Arg(0))
		return 2
	case o.serve && o.dir != "":
		fmt.Fprintln(stderr, "bookgen: -serve writes no files; choose it or -o")
		return 2
	case !o.serve && o.dir == "" && !o.stamp:
		flags.Usage()
		return 2
	}
	if err := o.do(stdout); err != nil {
		fmt.Fprintln(stderr, err)
		return 1
	}
	return 0
}

func (o options) do(out io.Writer) error {
	p := findProject()
	if o.stamp {
		if err := p.stampFigures(out); err != nil || !o.serve && o.dir == "" {
			return err
		}
	}
	inputs, err := p.inputs(o.only)
	if err != nil {
		return err
	}
	if o.only == nil || o.live {
		if inputs.Engine, err = p.engine(out); err != nil {
			return err
		}
	}
	if o.serve {
		return serve(inputs, o.addr, out)
	}
	files, mistakes := site.Build(inputs)
	if mistakes != nil && (files == nil || o.only == nil) { // a broken book must not replace a good one
		return mistakes
	}
	if err := publish.Write(o.dir, files); err != nil {
		return errors.Join(mistakes, err)
	}
	if o.only != nil {
		fmt.Fprintf(out, "Wrote a draft in %s.\n", o.dir)
	} else {
		fmt.Fprintf(out, "Wrote the book. Open %s\n", filepath.Join(o.dir, "index.html"))
		if inputs.Engine != nil {
			fmt.Fprintln(out, "Its live REPL needs a web server: any static host, or bookgen -serve.")
		}
	}
	return mistakes
}

func serve(inputs site.Inputs, addr string, out io.Writer) error {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with -addr", err)
	}
	handler := &publish.Server{Sources: inputs.Tree, Build: func() (publish.Files, error) {
		start := time.Now()
		files, err := site.Build(inputs)
		if err != nil {
			fmt.Fprintln(out, err)
		} else {
			fmt.Fprintf(out, "Built in %.1f s.\n", time.Since(start).Seconds())
		}
		return files, err
	}}
	fmt.Fprintf(out, "Serving the book at http://%s/ (Ctrl-C stops it).\n", listener.Addr())
	_, _, _ = handler.Refresh() // Build has printed any mistakes
	return (&http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}).Serve(listener)
}
