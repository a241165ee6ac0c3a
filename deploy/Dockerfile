# From the root of a clone: docker build -f deploy/Dockerfile -t uno-referee .
ARG BASE=python:3.13-slim

FROM $BASE AS build
COPY . /source
RUN python -m venv /opt/uno-referee \
    && /opt/uno-referee/bin/pip install --no-cache-dir /source \
    && { /opt/uno-referee/bin/pip install --no-cache-dir --only-binary numpy,onnxruntime,pillow '/source[photo]' || true; }

FROM $BASE
RUN useradd --uid 10001 --no-create-home referee \
    && install -d -o referee -g referee -m 700 /data
COPY --from=build /opt/uno-referee /opt/uno-referee
ENV PATH=/opt/uno-referee/bin:$PATH REFEREE_DATA=/data REFEREE_PORT=8000
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import http.client, os; server = http.client.HTTPConnection('127.0.0.1', int(os.environ['REFEREE_PORT'])); server.request('GET', '/health'); raise SystemExit(server.getresponse().status != 200)"]
ENTRYPOINT ["referee"]
CMD ["serve"]
