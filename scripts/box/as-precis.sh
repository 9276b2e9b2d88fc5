#!/bin/bash
# Runs a command as Précis's own user, on the box's data, and with the list of cores that system/cores.conf explains.
set -euo pipefail
export HOME=/var/lib/precis/files PRECIS_HOME=/var/lib/precis/data
present=/sys/devices/system/cpu/present
if [[ -f /etc/precis/cores && -f $present && $(<$present) != 0 ]]; then
    exec unshare --mount --propagation slave sh -ec "mount --bind /etc/precis/cores $present; exec bash \"\$@\"" - "$0" "$@"
fi
exec setpriv --reuid precis --regid precis --init-groups --no-new-privs "$@"
