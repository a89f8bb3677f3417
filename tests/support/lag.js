// For `pytest --lag`: clicks reach the server late and its messages arrive one by one, so a test that races fails.
const [SENDING_MS, RECEIVING_MS, BACKLOG] = [300, 50, 150];
const { addEventListener: listen, send } = WebSocket.prototype;
const after = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

WebSocket.prototype.send = function (data) {
  setTimeout(() => send.call(this, data), SENDING_MS);
};

WebSocket.prototype.addEventListener = function (type, listener, options) {
  let [queue, waiting] = [Promise.resolve(), 0];
  const inTurn = (event) => {
    waiting++;
    queue = queue.then(() => after(waiting-- > BACKLOG ? 0 : RECEIVING_MS * Math.random())).then(() => listener(event));
  };
  listen.call(this, type, type === "message" ? inTurn : listener, options);
};
