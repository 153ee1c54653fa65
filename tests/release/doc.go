// Package release checks that work stored by a released version still opens. The files in testdata
// were written by commit c981971, and must never be made again: a later release adds its own.
//
// The exception is format1.replay, which is in the first format for recordings. It too must never be made again.
//
// The script declares names that Unreal has too, such as GameMode and SetTimer, since a script's
// own names must keep their meaning when the engine gains them.
package release
