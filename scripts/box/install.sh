#!/bin/bash
# Installs, mends or upgrades Précis from this kit, with no network:  sudo bash install.sh
# Goes back to the release before the last upgrade:                   sudo bash install.sh --roll-back [--yes]
set -euo pipefail
umask 022
export PATH=$PATH:/usr/sbin:/sbin
kit=$(cd "$(dirname "$0")" && pwd -P)
programs=/opt/precis data=/var/lib/precis units=/etc/systemd/system
needed_megabytes=1000

fail() {
    echo "Error: $*" >&2
    exit 2
}

# Not so in a root that is being made into a disk image.
is_booted() {
    [[ -d /run/systemd/system ]]
}

# Runs a step of a release's data.py as Précis's own user.
step() {
    (cd / && LANG=C.UTF-8 bash "$kit/box/as-precis.sh" "$1/venv/bin/python" -I "$1/box/data.py" "$2")
}

check_kit() {
    [[ -f $kit/SHA256SUMS ]] || fail "$kit is not a kit. Run the install.sh that is on the stick."
    echo "Checking the kit"
    (cd "$kit" && sha256sum --quiet --strict --check SHA256SUMS) ||
        fail "The kit is damaged. Copy it to the stick again. Nothing has been changed."
    local arch python glibc own_python own_glibc
    read -r _ arch python glibc <"$kit/box/release"
    own_python=$(python3 -c 'import sys; print("%d.%d" % sys.version_info[:2])') || fail "This box has no Python 3."
    own_glibc=$(getconf GNU_LIBC_VERSION | cut -d' ' -f2)
    if [[ $arch != "$(uname -m)" ]] || ! interpreter=$(PATH=/usr/bin:/usr/local/bin command -v "python$python"); then
        fail "This kit is for $arch with Python $python. For this box, build one with:" \
            "scripts/kit --arch $(uname -m) --python $own_python"
    fi
    ((${own_glibc#*.} >= ${glibc#*.})) ||
        fail "This system is too old: it has glibc $own_glibc. Use Debian 12, Ubuntu 22.04, JetPack 6, or newer."
    (($(df --block-size=1M --output=avail $programs | tail -1) >= needed_megabytes)) ||
        fail "$programs has less than $needed_megabytes MB free. Delete something, and run this again."
}

make_user() {
    getent passwd precis >/dev/null ||
        useradd --system --user-group --home-dir $data/files --shell /usr/sbin/nologin --comment Precis precis
    [[ $(getent passwd precis | cut -d: -f6) == "$data/files" ]] ||
        fail "This box has a user named precis that is not Précis's own. Rename that user, and run this again."
    install -d -m 700 -o precis -g precis $data $data/data $data/files
    install -d /etc/precis /media/precis
}

# A Jetson's power mode can change at any time. See box/system/cores.conf.
allow_for_cores() {
    local cpu=/sys/devices/system/cpu
    [[ $(uname -m) == aarch64 ]] || return 0
    if [[ -e /etc/nv_tegra_release ]] || { [[ -f $cpu/online ]] && [[ $(<$cpu/online) != "$(<$cpu/present)" ]]; }; then
        echo 0 >/etc/precis/cores
    fi
}

# Beside the release that is running, which carries on if this fails.
unpack() {
    echo "Installing the programs. This takes a few minutes."
    local python=$1/venv/bin/python wheels
    mapfile -t wheels < <(cut -c67- "$kit/SHA256SUMS" | grep '^wheels/')
    chmod 755 "$1"
    "$interpreter" -m venv --without-pip "$1/venv" # Debian and Ubuntu leave out the part of venv that brings pip
    (cd "$kit" && "$python" -I "$(printf '%s\n' "${wheels[@]}" | grep '^wheels/pip-')/pip" --isolated \
        --disable-pip-version-check install --quiet --no-index --no-deps --no-cache-dir "${wheels[@]}")
    local packs=("$1"/venv/lib/python*/site-packages/appliance/models)
    rm -r "${packs[0]}/default"
    cp -r --no-preserve=mode "$kit/pack" "${packs[0]}/default"
    cp -r --no-preserve=mode "$kit"/{box,licences,manual,install.sh} "$1"
    if [[ -f $kit/pack/encoder-static.onnx ]] && getent group video >/dev/null; then
        usermod --append --groups video precis # a Jetson's GPU
    fi
    step "$1" try_out || fail "The new release does not work on this box. The box has been left as it was."
}

stop_class() {
    is_booted || return 0
    is_stopped=yes
    if [[ -f $units/precis.service ]]; then systemctl stop precis.service 'precis-console@*.service'; fi
    # Seats that were opened with `sudo precis` save and close too, and the worker leaves with the last.
    [[ -f $data/data/seats.lock ]] || return 0
    pkill --uid precis || true
    flock --timeout 60 $data/data/seats.lock true || fail "A seat is still open. Close it, and run this again."
}

point() {
    ln -sfn "$2" "$programs/$1.new"
    sync --file-system $programs
    mv -T "$programs/$1.new" "$programs/$1"
}

set_up_system() {
    local from=$programs/current/box/system unit
    install -m 644 "$from"/*.service $units
    for unit in precis.service precis-console@.service; do
        install -D -m 644 "$from/confined.conf" "$units/$unit.d/confined.conf"
        if [[ -f /etc/precis/cores ]]; then install -m 644 "$kit/box/system/cores.conf" "$units/$unit.d"; fi
    done
    cp -r --no-preserve=mode "$kit/box/system/etc" /
    systemctl --quiet --force mask {ctrl-alt-del,sleep,suspend,hibernate,hybrid-sleep,suspend-then-hibernate}.target
    install -D -m 644 -t /etc/udev/rules.d "$from"/*.rules
    install -D -m 755 -t /usr/local/bin "$from/precis"
    [[ -f /etc/precis/precis.conf ]] || install -m 644 "$from/precis.conf" /etc/precis
    echo "precis::$(id -u precis):$(id -g precis)::$data/files:/bin/sh" >/etc/precis/passwd
    systemctl --quiet mask "getty@$console.service" "autovt@$console.service"
    systemctl --quiet enable precis.service "precis-console@$console.service"
    sync
}

# However this ends: the class is running, and only the present release and the one before are kept.
tidy() {
    local release
    for release in "$programs"/releases/*; do
        [[ $release -ef $programs/current || $release -ef $programs/previous ]] || rm -rf "$release"
    done
    if [[ $is_stopped && -f $units/precis.service ]]; then
        systemctl start precis.service "precis-console@$console.service"
    fi
}

install_kit() {
    check_kit
    make_user
    allow_for_cores
    local release
    release=$(mktemp -d "$programs/releases/$(cut -d' ' -f1 "$kit/box/release").XXXX")
    unpack "$release"
    stop_class
    step "$release" try_data || fail "This release cannot open the box's data, so the box has been left as it was."
    # If the old release is too broken to back up, the new one does it.
    { [[ -e $programs/current ]] && step $programs/current back_up; } || step "$release" back_up ||
        fail "The data could not be backed up, so the box has been left as it was."
    if [[ -e $programs/current ]] && ! cmp -s $programs/current/box/release "$release/box/release"; then
        point previous "$(readlink $programs/current)"
        echo "To undo this upgrade, run: sudo bash $programs/current/install.sh --roll-back"
    fi
    point current "$release"
    step "$release" bring_back || echo "Mend that, and run this again to bring back any work that was set aside."
}

roll_back() {
    [[ -e $programs/previous ]] || fail "There is no earlier release on this box to go back to."
    stop_class
    if ! step $programs/previous can_read; then
        [[ $1 == --yes ]] || fail "The earlier release cannot read the newer data. Students, lessons, attempts and" \
            "marks that came after the upgrade would be set aside until you upgrade again. To go ahead, add --yes."
        { step $programs/current set_aside && step $programs/previous go_back; } || fail "Nothing was rolled back."
        step $programs/current hand_over || echo "Passwords, PINs and drafts may be as they were before the upgrade."
    fi
    point current "$(readlink $programs/previous)"
    rm $programs/previous
}

report() {
    local _
    for _ in {1..60}; do
        [[ -s $data/data/lab/directions.txt ]] && break
        sleep 1
    done
    echo
    /usr/local/bin/precis doctor || fail "Précis is installed, but the check above found a fault."
    systemctl --quiet is-active precis.service || fail "The lab is not served. To see why, run: journalctl -u precis"
    echo
    echo "Précis $(cut -d' ' -f1 $programs/current/box/release) is running, and starts with the box."
    echo "The box's own seat is at Ctrl+Alt+F${console#tty}, or run: sudo precis"
    echo "On a new box, make the first teacher's account there. The lab is let in after that."
}

main() {
    [[ $* =~ ^(--roll-back( --yes)?)?$ ]] || fail "Run this with no option to install, or with --roll-back."
    ((EUID == 0)) || fail "Installing needs root. Run: sudo bash $0 $*"
    command -v systemctl >/dev/null || fail "This needs a system with systemd, such as Debian or Ubuntu."
    mkdir -p $programs/releases
    exec 9>$programs/install.lock
    flock --nonblock 9 || fail "Another installation is running. Wait for it to finish."
    console=tty1 is_stopped=
    if [[ -e $units/display-manager.service ]]; then console=tty5; fi # a desktop keeps the first
    trap tidy EXIT
    if (($#)); then roll_back "${2:-}"; else install_kit; fi
    trap '' HUP # this may be running on the console that the seat is about to take
    set_up_system
    if ! is_booted; then
        echo "Précis is installed, and will start when this system boots."
        return
    fi
    rm -f $data/data/lab/directions.txt
    udevadm control --reload || echo "Sticks will be mounted once the box has been restarted."
    systemctl daemon-reload
    systemctl restart systemd-sysctl.service
    systemctl start precis.service
    report
    if [[ -t 0 && $(cat /sys/class/tty/tty0/active 2>/dev/null) == "$console" ]]; then
        read -rp "Press Enter, and the seat will take over the box's screen. " || true
    fi
}

main "$@"
