#!/bin/sh
# Fetches a release of argohealth, checks its checksum, and runs lint. action.yml describes the inputs.
# It exits as lint does, or with 2 for a bad input, or with 3 if the release cannot be had.
set -eu

# No message quotes an input that has not been checked, since the runner would obey a command in it.
fail() {
	printf '::error title=argohealth::%s\n' "$2"
	exit "$1"
}

case $LINT_VERSION in
*[!A-Za-z0-9._+-]* | [!v]* | '')
	fail 2 "Set the input 'version' to a release's tag, which begins with v. It may be left out only if the action is used at that tag."
	;;
esac
case $LINT_REPOSITORY in
*[!A-Za-z0-9._/-]* | */*/* | .* | */. | */..) false ;;
?*/?*) ;;
*) false ;;
esac || fail 2 "Set the input 'repository' to the OWNER/NAME that has the release."
case ${#LINT_SHA256}:$LINT_SHA256 in
0:) ;;
64:*[!0-9a-f]*) false ;;
64:*) ;;
*) false ;;
esac || fail 2 "The input 'sha256' must be 64 lower-case hexadecimal digits."
case $LINT_STRICT in
true) set -- --strict -- ;;
false) set -- -- ;;
*) fail 2 "The input 'strict' must be true or false." ;;
esac

flags=$#
while read -r path; do
	[ -z "$path" ] || set -- "$@" "$path"
done <<END
$(printf '%s' "$LINT_PATHS" | tr -d '\r')
END
[ $# -gt "$flags" ] || fail 2 "The input 'paths' is empty. Leave it out to lint the whole repository."

case $RUNNER_OS/$RUNNER_ARCH in
Linux/X64) platform=linux_amd64 ;;
Linux/ARM64) platform=linux_arm64 ;;
macOS/X64) platform=darwin_amd64 ;;
macOS/ARM64) platform=darwin_arm64 ;;
*) fail 3 "There is no release for $RUNNER_OS on $RUNNER_ARCH. Use a Linux or macOS runner." ;;
esac
archive=argohealth_${LINT_VERSION}_$platform.tar.gz
release=$GITHUB_SERVER_URL/$LINT_REPOSITORY/releases/download/$LINT_VERSION

# It lies outside the checkout, where lint would find the archive's own files.
work=$(mktemp -d "$RUNNER_TEMP/argohealth.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 3' INT TERM

download() {
	status=$(curl --silent --show-error --location --proto =https --retry 4 --connect-timeout 30 --max-time 600 \
		--write-out '%{http_code}' --output "$work/$1" "$release/$1") || fail 3 "Could not download $release/$1."
	case $status in
	200) ;;
	404) fail 2 "$release/$1 does not exist. Is $LINT_VERSION a published release of $LINT_REPOSITORY, and is that repository public?" ;;
	*) fail 3 "Could not download $release/$1: HTTP status $status." ;;
	esac
}

expected=$LINT_SHA256
if [ -z "$expected" ]; then
	download checksums.txt
	expected=$(awk -v name="$archive" '$2 == name && $1 ~ /^[0-9a-f]+$/ { print $1; exit }' "$work/checksums.txt")
	[ -n "$expected" ] || fail 3 "The checksums.txt of $LINT_VERSION does not list $archive."
fi
download "$archive"
sha256=sha256sum
command -v $sha256 >/dev/null || sha256="shasum -a 256"
found=$($sha256 <"$work/$archive" | cut -d ' ' -f 1)
[ "$found" = "$expected" ] || fail 3 "$archive was not run: its SHA-256 is $found, and should be $expected."
tar -xzf "$work/$archive" -C "$work" argohealth || fail 3 "$archive could not be unpacked."

"$work/argohealth" lint -o github "$@" </dev/null
