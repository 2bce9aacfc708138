#!/bin/sh
# The toolkit folder's bin/nvcc in the download, which holds no symbolic links.
exec "$(dirname "$(readlink -f "$0")")/../../../../bin/halfwarp" cc "$@"
