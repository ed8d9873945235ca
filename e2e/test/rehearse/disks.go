package main

import (
	"context"
	_ "embed"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/argoinstall"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/engine"
	"argohealth/e2e/internal/infra/images"
	"argohealth/e2e/internal/infra/toolchain"
	"argohealth/e2e/test/testregistry"
)

//go:embed system.sh
var systemScript string

var systemPackages = []string{
	"linux-image-amd64", "systemd-sysv", "udev", "dbus", "dbus-user-session", "libpam-systemd", "login", "passwd",
	"procps", "iproute2", "iptables", "ca-certificates", "pigz", "docker.io", "apparmor",
	"podman", "netavark", "aardvark-dns", "crun", "runc", "catatonit", "uidmap", "slirp4netns", "fuse-overlayfs",
}

// system is the guest's kernel, initrd and root disk.
func system(store *cache.Cache, log *progress.Log) cache.Recipe {
	debian := cache.Recipe{
		Key:   cache.Key("debian-guest", append([]string{toolchain.DebianSuite}, systemPackages...)...),
		Doing: "bootstrapping the guest's Debian system",
		Build: func(ctx context.Context, out, scratch string) error {
			return toolchain.BootstrapDebian(ctx, log, filepath.Join(out, "system.tar"), scratch, systemPackages)
		},
	}
	return cache.Recipe{
		Key:   cache.Key("guest-system", debian.Key, systemScript),
		Doing: "making the guest's system disk",
		Build: func(ctx context.Context, out, scratch string) error {
			dir, err := store.Get(ctx, debian)
			if err != nil {
				return err
			}
			script := process.Command(ctx, "sh", "-euc", systemScript, "sh", filepath.Join(dir, "system.tar"), out)
			script.Dir = scratch
			return process.Run(script)
		},
	}
}

// fillWorkDisk lays out, in dir, what the guest would otherwise need the Internet for: the registry's content, a cache
// with Argo CD's manifests for the user, and one for root that also has the images from source.
func fillWorkDisk(ctx context.Context, store *cache.Cache, log *progress.Log, argoVersion, dir string) error {
	rootCache := filepath.Join(dir, "root/.cache/argohealth")
	var argo argoinstall.Manifest
	for _, root := range []string{filepath.Join(dir, "home/user/.cache/argohealth"), rootCache} {
		guestStore, err := cache.Open(root, progress.New(nil))
		if err != nil {
			return err
		}
		if argo, err = argoinstall.Load(ctx, guestStore, argoVersion, argoinstall.Tuned); err != nil {
			return err
		}
	}
	source, err := images.FromSource(store, log, argoVersion, argo.Images())
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		content, err := testregistry.Fill(ctx, store, log,
			images.Set{Node: images.Replica(store, log), Argo: source.Argo})
		if err != nil {
			return err
		}
		return link(ctx, content, filepath.Join(dir, "registry"))
	})
	// Each of these is a folder in the content of a cache entry.
	linkEntry := func(unpacked string, _ []images.Facts, err error) error {
		if err != nil {
			return err
		}
		entry := filepath.Dir(filepath.Dir(unpacked))
		return link(ctx, entry, filepath.Join(rootCache, "entries", filepath.Base(entry)))
	}
	group.Go(func() error { return linkEntry(engine.NodeStore(ctx, store, log, source.Node)) })
	group.Go(func() error {
		return linkEntry(engine.Preloaded(ctx, store, log,
			engine.Setup{Node: source.Node, Preload: slices.Concat(source.ControlPlane, source.Argo)}))
	})
	return group.Wait()
}

func link(ctx context.Context, from, to string) error {
	return process.Run(process.Command(ctx, "cp", "--archive", "--link", from, to))
}

// makeWorkDisk writes a sparse disk for everything that the guest's runs read and write.
func makeWorkDisk(ctx context.Context, store *cache.Cache, log *progress.Log, argoVersion, file string) error {
	content := file + ".content"
	defer os.RemoveAll(content)
	if err := fillWorkDisk(ctx, store, log, argoVersion, content); err != nil {
		return err
	}
	return log.Step("making the guest's work disk", func() error {
		return process.Run(process.Command(ctx, "mkfs.ext4", "-q", "-O", "^has_journal", "-d", content, file, "30G"))
	})
}
