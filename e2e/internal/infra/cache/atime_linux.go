package cache

import (
	"io/fs"
	"syscall"
	"time"
)

func accessTime(file fs.FileInfo) time.Time {
	return time.Unix(file.Sys().(*syscall.Stat_t).Atim.Unix())
}
