package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// passwordFlags is the --password-stdin flag. No flag takes a password itself, since
// other users can read a command line.
type passwordFlags struct {
	fromStdin bool
	lines     *bufio.Scanner
}

func (p *passwordFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&p.fromStdin, "password-stdin", false, "read each password from a line of standard input")
}

func (p *passwordFlags) read(cmd *cobra.Command, prompt string) (string, error) {
	if p.fromStdin {
		if p.lines == nil {
			p.lines = bufio.NewScanner(cmd.InOrStdin())
		}
		if !p.lines.Scan() {
			return "", cmp.Or(p.lines.Err(), fmt.Errorf("standard input has no line with the %s", strings.ToLower(prompt)))
		}
		return strings.TrimPrefix(p.lines.Text(), "\ufeff"), nil
	}
	if !isTerminal(os.Stdin) {
		return "", usagef("there is no terminal at which to ask for a password; use --password-stdin")
	}
	// Unlike term.ReadPassword, this sees Ctrl-C as a key, and so always turns the echo back on.
	state, err := term.MakeRaw(int(os.Stdin.Fd()))
	if err != nil {
		return "", err
	}
	password, err := term.NewTerminal(keyboard{os.Stdin, os.Stderr}, "").ReadPassword(prompt + ": ")
	if err != nil {
		fmt.Fprint(os.Stderr, "\r\n")
		err = errors.New("no password was entered")
	}
	return password, errors.Join(err, term.Restore(int(os.Stdin.Fd()), state))
}

type keyboard struct {
	io.Reader
	io.Writer
}

// readNew has a person type it twice.
func (p *passwordFlags) readNew(cmd *cobra.Command) (string, error) {
	password, err := p.read(cmd, "New password")
	if err != nil || p.fromStdin {
		return password, err
	}
	again, err := p.read(cmd, "Again")
	if err == nil && again != password {
		err = errors.New("the two passwords differ")
	}
	return password, err
}
