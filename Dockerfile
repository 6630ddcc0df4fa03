# The server, for a host that runs containers. docs/hosting.md says how to use it.
ARG BASE=python:3.13-slim
FROM ${BASE}

COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
COPY deploy/container-lrc /source/
RUN python3 -m venv /opt/lrc \
    && /opt/lrc/bin/pip install --no-cache-dir "/source[postgres]" \
    && install -m 755 /source/container-lrc /usr/local/bin/lrc \
    && rm -r /source \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /data lrc \
    && install -d -o lrc -g lrc /data

USER 10001:10001
# It is no VOLUME, since Railway refuses to build an image that has one.
WORKDIR /data
ENV PORT=8527 NUMBA_CACHE_DIR=/tmp/numba
EXPOSE 8527
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["/opt/lrc/bin/python", "-c", \
    "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(next(filter(str.isdecimal, [os.environ.get('LRC_PORT', ''), os.environ['PORT']])))); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["lrc"]
CMD ["serve"]
