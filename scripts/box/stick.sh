#!/bin/bash
# `stick.sh mount|unmount sdb1`, run by systemd as a stick comes and goes.
set -euo pipefail
device=/dev/$2 folder=/media/precis/$2

if [[ $1 == unmount ]]; then
    if mountpoint -q "$folder"; then umount --lazy "$folder"; fi
    if [[ -d $folder ]]; then rmdir "$folder"; fi
    exit
fi

# A box may run from a USB disk. No part of a disk that is in other use is opened to the class.
disk=$(lsblk --noheadings --nodeps --output PKNAME "$device")
if [[ -n $(lsblk --noheadings --output MOUNTPOINT "/dev/${disk:-$2}" | grep -v '^/media/precis/' || true) ]]; then
    exit
fi

options=nosuid,nodev,noexec,noatime,uid=precis,gid=precis,dmask=0077,fmask=0177
type=$(blkid --probe --match-tag TYPE --output value "$device")
case $type in
    vfat) options+=,utf8,flush ;;
    ntfs) if modprobe -q ntfs3; then type=ntfs3; fi ;;
esac
mkdir -p "$folder"
if ! mount -t "$type" -o "$options" "$device" "$folder"; then
    rmdir "$folder"
    exit 1
fi
