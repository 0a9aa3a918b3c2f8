// Package laws tests what holds for every job: that the faces agree, that damaged input never
// passes for whole, and that imports follow the layers. A job joins by its entry in jobs_test.go.
package laws
