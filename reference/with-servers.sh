#!/bin/bash
# Starts Debian's PostgreSQL, MariaDB and Redis on loopback in a temporary folder,
# runs the given command with their addresses in the environment, and stops them.
set -euo pipefail

[ $# -gt 0 ] || { echo "usage: $0 COMMAND [ARG]..." >&2; exit 2; }

PATH=$PATH:/usr/sbin:$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
for program in initdb postgres pg_isready mariadb-install-db mariadbd mariadb-admin redis-server redis-cli; do
	command -v "$program" >/dev/null ||
		{ echo "$0: $program is missing; install postgresql, mariadb-server and redis-server" >&2; exit 2; }
done

pg_port=${POSTGRES_PORT:-25432} my_port=${MYSQL_PORT:-23306} redis_port=${REDIS_PORT:-26379}
for port in "$pg_port" "$my_port" "$redis_port"; do
	# Read from the kernel's table, so that another program's server is never contacted.
	if grep -qsE "^ *[0-9]+: [0-9A-F]+:$(printf %04X "$port") [0-9A-F:]+ 0A " /proc/net/tcp /proc/net/tcp6; then
		echo "$0: port $port is in use; set POSTGRES_PORT, MYSQL_PORT or REDIS_PORT" >&2
		exit 2
	fi
done

# Not under TMPDIR: the servers' user must be able to enter it, and a socket's path must be short.
dir=$(mktemp -d /tmp/racevet-servers.XXXXXX)
pids=()
stop() {
	[ ${#pids[@]} -eq 0 ] || kill "${pids[@]}" 2>/dev/null || true
	wait
	rm -rf "$dir"
}
trap stop EXIT
trap 'exit 130' INT TERM

# PostgreSQL refuses to run as root.
unprivileged=(env -C "$dir")
if [ "$(id -u)" -eq 0 ]; then
	chown nobody "$dir"
	unprivileged+=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
fi

# Loopback is open to every user of the machine, so each server gets a password.
password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "$password" >"$dir/password"
echo "requirepass $password" >"$dir/redis.conf"
cat >"$dir/init.sql" <<SQL
DELETE FROM mysql.global_priv WHERE user <> 'mariadb.sys';
FLUSH PRIVILEGES;
CREATE USER reference@'127.0.0.1' IDENTIFIED BY '$password';
GRANT ALL ON *.* TO reference@'127.0.0.1';
SQL
chmod a+r "$dir"/*

fail() {
	echo "$0: $1 did not start" >&2
	tail -n 20 "$dir/$1.log" >&2
	exit 2
}

# start NAME COMMAND...
start() {
	"${unprivileged[@]}" "${@:2}" >>"$dir/$1.log" 2>&1 &
	pids+=($!)
}

# await NAME PROBE... waits for the server that was started last.
await() {
	for _ in $(seq 600); do
		kill -0 "${pids[-1]}" 2>/dev/null || break
		"${@:2}" >/dev/null 2>&1 && return
		sleep 0.1
	done
	fail "$1"
}

# The data is thrown away, so nothing is flushed to disk.
"${unprivileged[@]}" initdb -D pg -U reference --pwfile=password -A scram-sha-256 --no-sync --no-locale -E UTF8 \
	>"$dir/postgres.log" 2>&1 || fail postgres
start postgres postgres -D pg -h 127.0.0.1 -p "$pg_port" -k "$dir" -c fsync=off
await postgres pg_isready -h "$dir" -p "$pg_port" -U reference -d postgres

my=(--no-defaults --datadir="$dir/my" --tmpdir="$dir" --innodb-log-file-size=16M --innodb-flush-log-at-trx-commit=0 --debug-no-sync)
"${unprivileged[@]}" mariadb-install-db "${my[@]}" --skip-test-db >"$dir/mariadb.log" 2>&1 || fail mariadb
start mariadb mariadbd "${my[@]}" --bind-address=127.0.0.1 --port="$my_port" --socket="$dir/my.sock" \
	--skip-name-resolve --init-file="$dir/init.sql"
await mariadb mariadb-admin --no-defaults --socket="$dir/my.sock" ping

start redis redis-server "$dir/redis.conf" --bind 127.0.0.1 --port "$redis_port" --unixsocket "$dir/redis.sock" --save ''
await redis redis-cli -s "$dir/redis.sock" ping

REFERENCE_POSTGRES="postgres://reference:$password@127.0.0.1:$pg_port/postgres?sslmode=disable" \
	REFERENCE_MYSQL="reference:$password@tcp(127.0.0.1:$my_port)/" \
	REFERENCE_REDIS="redis://:$password@127.0.0.1:$redis_port" \
	"$@"
