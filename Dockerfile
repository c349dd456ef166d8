FROM python:3.12-slim AS build
COPY requirements.lock /source/
RUN python -m venv /opt/marchen \
    && /opt/marchen/bin/pip install --no-cache-dir --require-hashes -r /source/requirements.lock
COPY . /source
RUN /opt/marchen/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.12-slim
RUN useradd --uid 10001 marchen && install -d -o marchen -m 700 /data
COPY --from=build /opt/marchen /opt/marchen
ENV PATH=/opt/marchen/bin:$PATH MARCHEN_DATA_DIR=/data
USER marchen
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["marchen"]
CMD ["serve", "--host", "0.0.0.0"]
