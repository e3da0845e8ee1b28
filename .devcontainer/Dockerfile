# The same file serves x86-64 and arm64. Its context is the folder cmake/.
FROM debian:13-slim

COPY install-packages.sh /tmp/cmake/
COPY packages /tmp/cmake/packages/
RUN bash /tmp/cmake/install-packages.sh base thrust gdb \
    && apt-get install -qy --no-install-recommends ca-certificates git sudo \
    && rm -r /tmp/cmake /var/lib/apt/lists/*

# A later lab installs its own packages through sudo, when it is first used.
RUN useradd --create-home --shell /bin/bash student \
    && echo 'student ALL=(root) NOPASSWD: ALL' >/etc/sudoers.d/student
USER student

# The folder that is shared with Windows or macOS is slow, so the build stays out of it.
ENV GPULAB_BUILD_DIR=/home/student/build LANG=C.UTF-8
