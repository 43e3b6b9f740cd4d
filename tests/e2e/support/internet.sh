#!/usr/bin/env bash
# A miniature internet for tests, built entirely inside network namespaces: nothing is attached to
# a real interface and no route leads out. Needs root, iproute2 and nftables.
#
#   internet.sh up [KIND_A [KIND_B]]    build it; KIND is cone (the default) or symmetric
#   internet.sh hold [KIND_A [KIND_B]]  build it in a mount namespace that ends with this process,
#                                       and print "ready: PID"; enter with nsenter -m -t PID
#   internet.sh run HOST CMD...         run a command on a host
#   internet.sh upnp a|b                be that home's UPnP gateway until killed (needs miniupnpd)
#   internet.sh mappings a|b            list the ports that the gateway has opened
#   internet.sh move a|b                give that home another public address
#   internet.sh loss a|b PERCENT        drop that share of a home's packets, each way
#   internet.sh cut a|b                 drop all of them (its LAN keeps working)
#   internet.sh heal a|b                undo loss or cut
#   internet.sh down                    kill what runs on the hosts, and remove everything
#
#   HOST    public address   LAN address
#   server  11.0.0.1, .2
#   ra      11.0.0.10        192.168.1.1          router of home a (interfaces wan, lan)
#   a1 a2                    192.168.1.11, .12
#   rb      11.0.0.20        192.168.2.1          router of home b
#   b1 b2                    192.168.2.11, .12
#
# A cone router keeps the source port where it is free; a symmetric one picks a random port for each
# destination. Both admit only replies, and neither does hairpinning. The public range is not one of
# those kept for examples, because miniupnpd refuses them. Namespaces are named $NET_PREFIX-HOST, so
# networks with different prefixes coexist.
set -euo pipefail

PATH=$PATH:/usr/sbin:/sbin
P=${NET_PREFIX:-cohort}
PUBLIC=11.0.0
HOSTS=(a1 a2 b1 b2 ra rb server public)

die() { echo "${0##*/}: $*" >&2; exit 2; }
on() { ip netns exec "$P-$1" "${@:2}"; }
exists() { [[ -e /run/netns/$P-$1 ]]; }
need_home() { [[ $1 == [ab] ]] || die "expected a home, a or b"; }

bridge() { # HOST NAME
    ip -n "$P-$1" link add "$2" up type bridge mcast_snooping 0
}

plug() { # HOST INTERFACE ADDRESS BRIDGE_HOST BRIDGE
    ip -n "$P-$4" link add "to-$1" up master "$5" type veth peer name "$2" netns "$P-$1"
    ip -n "$P-$1" address add "$3/24" broadcast + dev "$2"
    ip -n "$P-$1" link set "$2" up
}

home() { # LETTER NUMBER KIND
    local router=r$1 lan=192.168.$2 flags='' i
    [[ $3 == cone ]] || flags=fully-random
    plug "$router" wan "$PUBLIC.${2}0" public net
    bridge "$router" lan
    ip -n "$P-$router" address add "$lan.1/24" broadcast + dev lan
    for i in 1 2; do
        plug "$1$i" eth0 "$lan.1$i" "$router" lan
        ip -n "$P-$1$i" route add default via "$lan.1"
    done
    on "$router" sh -c 'echo 1 >/proc/sys/net/ipv4/ip_forward'
    # Without the drop on input, a peer's early packet leaves a conntrack entry that takes the port,
    # and the outgoing packet is given another one.
    on "$router" nft -f - <<RULES
table inet router {
    chain faults { type filter hook forward priority -10; }
    chain input {
        type filter hook input priority 0
        iifname wan ct state != { established, related } drop
    }
    chain forward {
        type filter hook forward priority 0
        ct status dnat accept
        iifname wan ct state != { established, related } drop
    }
    chain postrouting { type nat hook postrouting priority 100; oifname wan masquerade $flags; }
}
RULES
}

up() {
    local a=${1:-cone} b=${2:-cone} x
    for x in "$a" "$b"; do [[ $x == cone || $x == symmetric ]] || die "unknown NAT kind: $x"; done
    for x in "${HOSTS[@]}"; do ! exists "$x" || die "prefix $P is already up"; done
    trap down EXIT # Leave nothing half built.
    for x in "${HOSTS[@]}"; do
        ip netns add "$P-$x"
        ip -n "$P-$x" link set lo up
    done
    bridge public net
    plug server eth0 "$PUBLIC.1" public net
    ip -n "$P-server" address add "$PUBLIC.2/24" dev eth0
    home a 1 "$a"
    home b 2 "$b"
    trap - EXIT
}

# The names live in a /run/netns of their own, so they clash with nobody's and vanish even if this
# process is killed.
hold() {
    mkdir -p /run/netns
    # shellcheck disable=SC2016 # The inner shell expands them.
    exec unshare --mount bash -ec \
        'mount -t tmpfs tmpfs /run/netns; "$0" up "$@"; echo "ready: $$"; exec sleep infinity' \
        "$0" "$@"
}

down() {
    local x
    for x in "${HOSTS[@]}"; do
        exists "$x" || continue
        ip netns pids "$P-$x" | xargs -r kill -KILL 2>/dev/null || true
        ip netns delete "$P-$x"
    done
}

upnp() { # LETTER
    need_home "$1"
    on "r$1" nft -f - <<RULES
table inet upnp {
    chain miniupnpd {}
    chain prerouting_miniupnpd {}
    chain postrouting_miniupnpd {}
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
    chain postrouting { type nat hook postrouting priority 99; jump postrouting_miniupnpd; }
}
RULES
    # Each has a /run of its own, since miniupnpd refuses to start beside another's pid file.
    exec ip netns exec "$P-r$1" unshare --mount sh -ec \
        'mount -t tmpfs tmpfs /run; exec miniupnpd -d -f /dev/stdin' 2>&1 <<CONF
ext_ifname=wan
listening_ip=lan
ipv6_disable=yes
enable_upnp=yes
secure_mode=yes
uuid=00000000-0000-4000-8000-00000000000$1
upnp_table_name=upnp
upnp_nat_table_name=upnp
upnp_forward_chain=miniupnpd
upnp_nat_chain=prerouting_miniupnpd
upnp_nat_postrouting_chain=postrouting_miniupnpd
allow 1024-65535 192.168.0.0/16 1024-65535
CONF
}

mappings() { # LETTER
    need_home "$1"
    on "r$1" nft list chain inet upnp prerouting_miniupnpd | sed -n '/dnat/p'
}

# Losing its address makes the router forget every connection, as a real one does.
move() { # LETTER
    need_home "$1"
    local old
    old=$(ip -n "$P-r$1" -4 -o address show dev wan | sed -E 's|.* inet [0-9.]*\.([0-9]+)/.*|\1|')
    ip -n "$P-r$1" address flush dev wan
    ip -n "$P-r$1" address add "$PUBLIC.$((old + 1))/24" broadcast + dev wan
}

loss() { # LETTER PERCENT
    need_home "$1"
    [[ $2 =~ ^(100|[1-9]?[0-9])$ ]] || die "expected a loss of 0 to 100"
    local rules='flush chain inet router faults' side
    for side in iifname oifname; do
        (($2 == 0)) ||
            rules+="; add rule inet router faults $side wan numgen random mod 100 <= $(($2 - 1)) drop"
    done
    on "r$1" nft "$rules"
}

case ${1:-} in
    up) up "${@:2}" ;;
    hold) hold "${@:2}" ;;
    down) down ;;
    run) (($# >= 3)) || die "usage: run HOST CMD..."; exec ip netns exec "$P-$2" "${@:3}" ;;
    upnp) upnp "${2:-}" ;;
    mappings) mappings "${2:-}" ;;
    move) move "${2:-}" ;;
    loss) loss "${2:-}" "${3:-}" ;;
    cut) loss "${2:-}" 100 ;;
    heal) loss "${2:-}" 0 ;;
    *) sed -n '2,/^set /s/^# \?//p' "$0" >&2; exit 2 ;;
esac
