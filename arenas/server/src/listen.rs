//! Accepts connections until it is told to stop.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use axum::Router;
use hyper::{Request, body::Incoming, server::conn::http1, service::Service};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use parlour_host::Host;
use tokio::{
    net::{TcpListener, TcpSocket},
    runtime::{Builder, Runtime},
    sync::Semaphore,
};

use crate::{app::App, connection::Connection, guard::Peer, options::Options, routes};

const LARGEST_HEADER: usize = 16 << 10;
const SPARE: usize = 256;
const BACKLOG: u32 = 4096;

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// The options make no sense.
    #[error("{0}")]
    Options(String),
    /// The system would not give the address.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
}

/// A server that has its address and its saved games, and has yet to answer.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    app: Arc<App>,
    runtime: Runtime,
}

impl Server {
    /// Checks the options, restores what `out` holds, and takes the address. `warn` tells the operator of trouble.
    pub fn bind(options: Options, host: Host, warn: impl Fn(&str) + Send + Sync + 'static) -> Result<Self, StartError> {
        let app = Arc::new(App::new(&options, host, Box::new(warn)).map_err(StartError::Options)?);
        let wanted = SocketAddr::new(options.bind, options.port);
        let cannot_listen = |error| StartError::Listen(wanted, error);
        // With a thread to be had for every table, slow agents cannot use them all up.
        let threads = options.limits.max_tables as usize + SPARE;
        let runtime = Builder::new_multi_thread().max_blocking_threads(threads).enable_all().build();
        let runtime = runtime.map_err(cannot_listen)?;
        // Not `block_on`: restoring starts agents, and those that run apart block on a runtime of their own.
        let entered = runtime.enter();
        let listener = listen(wanted).map_err(cannot_listen)?;
        app.restore();
        drop(entered);
        Ok(Self { address: listener.local_addr().map_err(cannot_listen)?, listener, app, runtime })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until Ctrl-C or SIGTERM.
    pub fn run(self) {
        self.run_until(interrupted());
    }

    /// Serves until `stop` is ready.
    pub fn run_until(self, stop: impl Future<Output = ()>) {
        self.runtime.block_on(async {
            let accepting = tokio::spawn(accept(self.listener, routes::router(&self.app), self.app.clone()));
            tokio::spawn(sweep(self.app));
            stop.await;
            accepting.abort();
        });
        // Every move is saved as it is made, so an agent that is still thinking need not be waited for.
        self.runtime.shutdown_timeout(Duration::from_secs(2));
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

async fn accept(listener: TcpListener, router: Router, app: Arc<App>) {
    let slots = Arc::new(Semaphore::new(app.limits.most_sockets() + SPARE));
    let mut http = http1::Builder::new();
    // The time for headers is also how long a connection may lie idle between requests.
    http.timer(TokioTimer::new()).header_read_timeout(app.limits.patience()).max_buf_size(LARGEST_HEADER);
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                app.keeper.warn(&format!("cannot accept a connection: {error}"));
                tokio::time::sleep(Duration::from_secs(1)).await;
                continue;
            }
        };
        let Some(connection) = Connection::admit(stream, &slots, app.limits.patience()) else { continue };
        let service = TowerToHyperService::new(router.clone());
        let service = hyper::service::service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(Peer(peer.ip()));
            service.call(request)
        });
        tokio::spawn(http.serve_connection(TokioIo::new(connection), service).with_upgrades());
    }
}

async fn sweep(app: Arc<App>) {
    loop {
        tokio::time::sleep(Duration::from_secs(1)).await;
        app.sweep();
    }
}

async fn interrupted() {
    #[cfg(unix)]
    if let Ok(mut terminated) = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate()) {
        return tokio::select! {
            _ = terminated.recv() => {}
            _ = tokio::signal::ctrl_c() => {}
        };
    }
    let _ = tokio::signal::ctrl_c().await;
}
