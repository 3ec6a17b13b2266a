package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/racevet/racevet/reference/internal/proofs"
)

// request is the command line.
type request struct {
	names        []string
	form, replay string
}

// choose returns the proofs to run, each with only the forms that were asked for.
func (r request) choose() ([]proofs.Proof, error) {
	if r.replay != "" && (r.form == "" || len(r.names) != 1) {
		return nil, errors.New("-replay needs -form and one proof")
	}
	all := proofs.All()
	var known []string
	for _, proof := range all {
		known = append(known, proof.Name)
	}
	for _, name := range r.names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("no proof is named %q; there are %s", name, strings.Join(known, ", "))
		}
	}

	var chosen []proofs.Proof
	var forms []string
	for _, proof := range all {
		// A rule stands for all its variants, except in a replay: an order belongs to one proof.
		wholeRule := r.replay == "" && slices.Contains(r.names, proof.Rule())
		if len(r.names) > 0 && !wholeRule && !slices.Contains(r.names, proof.Name) {
			continue
		}
		for _, form := range proof.Forms {
			forms = append(forms, form.Name)
		}
		proof.Forms = slices.DeleteFunc(proof.Forms, func(f proofs.Form) bool { return r.form != "" && f.Name != r.form })
		if len(proof.Forms) > 0 {
			chosen = append(chosen, proof)
		}
	}
	if len(chosen) == 0 {
		slices.Sort(forms)
		return nil, fmt.Errorf("no form is named %q; there are %s", r.form, strings.Join(slices.Compact(forms), ", "))
	}
	return chosen, nil
}
