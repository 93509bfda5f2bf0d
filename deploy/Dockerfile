# From the repository's root: docker build -f deploy/Dockerfile -t pwuca .

ARG BASE=docker.io/library/python:3.13-slim

FROM $BASE AS build
COPY . /source
RUN python3 -m venv /opt/pwuca \
    && /opt/pwuca/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]"

FROM $BASE
RUN useradd --system pwuca && install -d -o pwuca -m 700 /data
COPY --from=build /opt/pwuca /opt/pwuca
ENV PATH=/opt/pwuca/bin:$PATH PWUCA_DATA_DIR=/data
USER pwuca
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/readyz')"]
CMD ["pwuca", "serve", "--host", "0.0.0.0"]
