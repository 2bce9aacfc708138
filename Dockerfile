# halfwarp with a clang, on Ubuntu 22.04. UNTESTED: no image has been built from this file. See docs/install.md.
#
#   docker build -t halfwarp .
#   docker build -t halfwarp-gradescope --build-arg BASE=gradescope/autograder-base:ubuntu-22.04 .
ARG BASE=ubuntu:22.04

FROM mambaorg/micromamba:2 AS micromamba

FROM debian:12 AS build
COPY --from=micromamba /bin/micromamba /usr/local/bin/micromamba
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates
COPY . /source
RUN /source/dev dist && mkdir /unpacked \
    && tar -xf /source/build/packages/halfwarp-*.tar.gz -C /unpacked --strip-components=1

# No ENTRYPOINT, CMD or USER, since Gradescope needs those of its own base.
FROM ${BASE}
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends binutils clang g++ libopenblas0 make \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /unpacked /opt/halfwarp
# This also shows that the image's clang works.
RUN ln -s /opt/halfwarp/bin/halfwarp /usr/local/bin/halfwarp \
    && halfwarp exec /opt/halfwarp/share/halfwarp/programs/cuda/whole/saxpy.cu
